// UniqueToken: lends each running thread an index of its own, into a pool of resources.
#pragma once

#include <cstdint>
#include <exception>
#include <weft/backend/host/threads.hpp>
#include <weft/base/atomic.hpp>
#include <weft/policy/team_member.hpp>
#include <weft/view/view.hpp>

namespace weft {

/// Instance: no two holders of this object's tokens, or its copies', have the same one. Global: no
/// two holders of any Global tokens on one device have.
enum class UniqueTokenScope { Instance, Global };

namespace detail {

/// Zeroed words that last as long as the process: one array for the host, and one for each GPU.
/// The first call for each sets its length, which `count` returns.
unsigned* global_token_flags(Executor executor, std::size_t& count);

}  // namespace detail

template <class Space = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class UniqueToken {
 public:
  using execution_space = Space;
  using size_type = std::int32_t;

  /// A token for each thread that can run at once.
  explicit UniqueToken(const Space& space = Space()) {
    if constexpr (Scope == UniqueTokenScope::Instance) {
      *this = UniqueToken(detail::concurrency(executor_of(space)), space);
    } else {
      std::size_t count = spacing * detail::concurrency(detail::runs_on_accelerator<Space>
                                                            ? executor_of(space)
                                                            : executor_of(Threads()));
      unsigned* const words = detail::global_token_flags(executor_of(space), count);
      flags_ = Flags(words, Space::backend == detail::Backend::Serial ? spacing : count);
    }
  }

  /// With fewer tokens than threads, acquire() waits for one. Throws Error unless count > 0.
  explicit UniqueToken(size_type count, const Space& space = Space()) {
    static_assert(Scope == UniqueTokenScope::Instance, "UniqueToken: Global tokens take no count");
    if (count < 1) detail::throw_error("UniqueToken: there must be at least one token");
    flags_ = Flags(weft::view_alloc(space, "UniqueToken"), spacing * count);
    space.fence();
  }

  WEFT_FUNCTION size_type size() const { return static_cast<size_type>(flags_.size() / spacing); }

  /// A token below size(). The caller sees all that its earlier holders wrote.
  WEFT_FUNCTION size_type acquire() const {
    const auto count = static_cast<std::uint32_t>(size());
#ifdef WEFT_ON_DEVICE
    const std::uint32_t block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    std::uint32_t token =
        threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * (threadIdx.z + blockDim.z * block));
#else
    auto token = static_cast<std::uint32_t>(detail::worker_rank);
#endif
    if (token >= count) token %= count;
    while (weft::atomic_exchange(&flags_(spacing * token), 1U) != 0)
      token = token + 1 < count ? token + 1 : 0;
    weft::load_fence();
    return static_cast<size_type>(token);
  }

  WEFT_FUNCTION void release(size_type token) const {
    weft::store_fence();
    weft::atomic_store(&flags_(spacing * token), 0U);
  }

 private:
  using Flags = View<unsigned*, typename Space::device_type>;
  /// On the host, each flag has a cache line.
  static constexpr std::size_t spacing = detail::runs_on_accelerator<Space> ? 1 : 16;

  Flags flags_;
};

/// Holds a token for the length of a scope.
template <class Space, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  using token_type = UniqueToken<Space, Scope>;
  using size_type = typename token_type::size_type;

  WEFT_FUNCTION explicit AcquireUniqueToken(const token_type& tokens)
      : tokens_(tokens), value_(tokens.acquire()) {}
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;
  WEFT_FUNCTION ~AcquireUniqueToken() { tokens_.release(value_); }

  WEFT_FUNCTION size_type value() const { return value_; }

 private:
  token_type tokens_;
  size_type value_;
};

/// Holds one token for a whole team, whose threads enter and leave the scope together.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  using token_type = UniqueToken<typename Policy::execution_space>;
  using size_type = typename token_type::size_type;
  using team_member_type = typename Policy::member_type;

  WEFT_FUNCTION AcquireTeamUniqueToken(const token_type& tokens, const team_member_type& team)
      : team_(team), hold_(tokens, team.team_rank() == 0 && team.lane_rank() == 0) {
    team.team_broadcast(hold_.value, 0);
  }
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;
  WEFT_FUNCTION ~AcquireTeamUniqueToken() noexcept(false) {
    bool unwinds = false;  // The others may then never come to the barrier.
    WEFT_IF_ON_HOST((unwinds = std::uncaught_exceptions() > 0;))
    if (!unwinds) team_.team_barrier();
  }

  WEFT_FUNCTION size_type value() const { return hold_.value; }
  /// It takes no scratch.
  static constexpr std::size_t shmem_size() { return 0; }

 private:
  /// A member of its own, so that the token also goes back if a barrier unwinds the leader.
  struct Hold {
    WEFT_FUNCTION Hold(const token_type& from, bool is_leader)
        : tokens(from), leads(is_leader), value(leads ? from.acquire() : 0) {}
    WEFT_FUNCTION ~Hold() {
      if (leads) tokens.release(value);
    }

    token_type tokens;
    bool leads;
    size_type value;
  };

  team_member_type team_;
  Hold hold_;
};

}  // namespace weft
