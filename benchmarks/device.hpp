// The CPU and the GPUs of this machine.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner.hpp"

namespace bench {

struct Device {
  struct Fact {
    std::string topic, text;
  };

  std::string id;  ///< "cpu", "gpu0", ...
  std::string name;
  std::vector<Fact> facts;
  std::optional<int> gpu;
  double cache_bytes = 0;  ///< All instances of the largest level.

  std::unique_ptr<Runner> start() const;
  double free_bytes() const;
  /// The doubles of an array that is large enough to defeat the cache and to hide the cost of a
  /// launch, within an eighth of the free memory.
  Index streaming_elements() const;
};

/// The CPU, then each GPU. Starts none of them.
std::vector<Device> find_devices();

/// The devices that `choice` names: an id, "gpu" for Weft's default GPU, or "all". Throws if none.
std::vector<Device> select_devices(const std::vector<Device>& devices, const std::string& choice);

}  // namespace bench
