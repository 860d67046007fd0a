// The words that the report, the trace and tools use for things.
#pragma once

#include <string>
#include <typeinfo>
#include <weft/space/executor.hpp>

namespace weft::detail::profile {

enum class Kind : char;

const char* name_of(Kind kind);
/// The name() of the space.
const char* name_of(Memory memory);
const char* name_of(Backend backend);

/// A name for a kernel that has no label, from a TypeList of its body and its tag, which may be
/// null. For example "solve::lambda#2", or "Stencil<double>/Edges". It is never freed.
const char* name_of(const std::type_info* kernel);

/// For example "12.3 ms".
std::string describe_seconds(double seconds);

}  // namespace weft::detail::profile
