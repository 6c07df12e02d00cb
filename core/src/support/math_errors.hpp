#pragma once

// The build sends Boost.Math's errors here, so every file that uses it includes this. Boost's own errors format their
// values with streams, which would bring all of the locale library into the wasm.

#include <boost/math/policies/error_handling.hpp>
#include <stdexcept>

namespace boost::math::policies {

template <class T>
T user_domain_error(const char* function, const char* /*message*/, const T& /*value*/) {
  throw std::domain_error(function);
}

template <class T>
T user_pole_error(const char* function, const char* /*message*/, const T& /*value*/) {
  throw std::domain_error(function);
}

template <class T>
T user_overflow_error(const char* function, const char* /*message*/, const T& /*value*/) {
  throw std::overflow_error(function);
}

template <class T>
T user_evaluation_error(const char* function, const char* /*message*/, const T& /*value*/) {
  throw std::runtime_error(function);
}

template <class T, class Target>
Target user_rounding_error(const char* function, const char* /*message*/, const T& /*value*/, const Target& /*bound*/) {
  throw std::range_error(function);
}

}  // namespace boost::math::policies
