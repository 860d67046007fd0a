// Views, and all that makes, cuts and copies them.
#pragma once

#include <weft/base/pair.hpp>
#include <weft/dispatch/deep_copy.hpp>
#include <weft/dispatch/mirror.hpp>
#include <weft/dispatch/resize.hpp>
#include <weft/space/runtime.hpp>
#include <weft/view/assignable.hpp>
#include <weft/view/subview.hpp>
#include <weft/view/view.hpp>
