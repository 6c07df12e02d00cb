// A file passes through here piece by piece. A copy of each piece's numbers would leave as much garbage as the table
// is large, so they are lent instead, as views that are good until the next call to the core.

#include "holdfast/text.hpp"

#include <span>

#include "expose.hpp"

namespace holdfast::bindings {
namespace {

template <class List>
val view_of(const List& list) {
  return val(emscripten::typed_memory_view(list.size(), list.data()));
}

std::span<const unsigned char> bytes_of(std::string_view text) {
  return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

}  // namespace

template <>
struct Wire<std::string_view> {
  static std::string type() { return "Uint8Array"; }
  static std::string_view read(const val& bytes) {
    static std::string room;
    const auto size = bytes["length"].as<std::size_t>();
    if (room.size() < size) room.resize(size);
    view_of(bytes_of(room)).call<void>("set", bytes);
    return {room.data(), size};
  }
};

template <class T>
struct Wire<std::span<const T>> {
  static std::string type() { return std::is_same_v<T, double> ? "Float64Array" : "Uint8Array"; }
  static val write(std::span<const T> list) { return view_of(list); }
};

namespace {

struct LentText {
  std::span<const double> numbers;
  std::span<const unsigned char> rest;
  LiftedPlaces places;
};

LentText lend_numbers(std::string_view text, const CellSyntax& syntax) {
  static LiftedText lifted;
  lifted = {};  // First, so that the new lists take the memory of the old.
  lifted = lift_numbers(text, syntax);
  const std::span<const double> numbers(lifted.numbers.data(), lifted.numbers.size());
  return {numbers, bytes_of(lifted.rest), std::move(lifted.places)};
}

}  // namespace
}  // namespace holdfast::bindings

EMSCRIPTEN_BINDINGS(text) {
  using holdfast::bindings::expose;
  expose<holdfast::count_lines>("countLines");
  expose<holdfast::bindings::lend_numbers>("liftNumbers");
}
