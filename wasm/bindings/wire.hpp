#pragma once

// How each kind of C++ value crosses to and from JavaScript, and what TypeScript calls it. Structs and enums are
// read by reflection, so a field is written once, in the core. Only values cross: there is nothing to delete().

#include <emscripten/val.h>

#include <boost/core/type_name.hpp>
#include <boost/pfr.hpp>
#include <cmath>
#include <magic_enum/magic_enum.hpp>
#include <string>
#include <string_view>
#include <type_traits>

#include "holdfast/checkpoint.hpp"
#include "holdfast/execution.hpp"
#include "holdfast/feature_source.hpp"
#include "holdfast/types.hpp"
#include "numbers.hpp"

namespace holdfast::bindings {

using emscripten::val;

std::string camel_case(std::string_view snake_case);
std::string kebab_case(std::string_view snake_case);

/// Records `export type Name = definition` for the generated declarations, and returns the name.
std::string declare_type(std::string_view qualified_name, const std::string& definition);

template <class T>
struct Wire;

template <class T>
  requires std::is_arithmetic_v<T>
struct Wire<T> {
  static std::string type() { return std::is_same_v<T, bool> ? "boolean" : "number"; }
  static T read(const val& value) { return static_cast<T>(value.as<double>()); }
  static val write(T value) { return std::is_same_v<T, bool> ? val(value != 0) : val(static_cast<double>(value)); }
};

template <>
struct Wire<std::string> {
  static std::string type() { return "string"; }
  static std::string read(const val& value) { return value.as<std::string>(); }
  static val write(const std::string& value) { return val(value); }
};

/// An enumerator such as reverse_pca is the string "reverse-pca".
template <class T>
  requires std::is_enum_v<T>
struct Wire<T> {
  static std::string type() {
    std::string names;
    for (const auto name : magic_enum::enum_names<T>()) names += " | \"" + kebab_case(name) + '"';
    return declare_type(boost::core::type_name<T>(), names);
  }
  static T read(const val& value) {
    const auto text = value.as<std::string>();
    for (const auto& [enumerator, name] : magic_enum::enum_entries<T>()) {
      if (kebab_case(name) == text) return enumerator;
    }
    throw std::invalid_argument("Unknown choice: " + text);
  }
  static val write(T value) {
    static const std::vector<val> words = [] {
      std::vector<val> names;
      for (const auto name : magic_enum::enum_names<T>()) names.emplace_back(kebab_case(name));
      return names;
    }();
    return words[magic_enum::enum_index(value).value()];
  }
};

template <class T>
struct Wire<std::optional<T>> {
  static std::string type() { return "(" + Wire<T>::type() + " | null)"; }
  static std::optional<T> read(const val& value) {
    if (value.isNull() || value.isUndefined()) return std::nullopt;
    return Wire<T>::read(value);
  }
  static val write(const std::optional<T>& value) { return value ? Wire<T>::write(*value) : val::null(); }
};

/// A list is a plain array, as in JSON. Lists of uint32_t are for bulk counts, and stay typed arrays.
template <class T>
struct Wire<std::vector<T>> {
  static constexpr bool bulk = std::is_same_v<T, std::uint32_t>;
  static constexpr bool numeric = bulk || std::is_same_v<T, int> || std::is_same_v<T, double>;

  static std::string type() { return bulk ? "Uint32Array" : Wire<T>::type() + "[]"; }
  static std::vector<T> read(const val& array) {
    if constexpr (numeric) {
      return emscripten::convertJSArrayToNumberVector<T>(array);
    } else {
      std::vector<T> list;
      const auto size = array["length"].as<unsigned>();
      list.reserve(size);
      for (unsigned i = 0; i < size; ++i) list.push_back(Wire<T>::read(array[i]));
      return list;
    }
  }
  static val write(const std::vector<T>& list) {
    if constexpr (numeric) {
      const val view(emscripten::typed_memory_view(list.size(), list.data()));
      return bulk ? view.call<val>("slice") : val::global("Array").call<val>("from", view);
    } else if constexpr (std::is_same_v<T, Maybe>) {
      return number_array(list);
    } else {
      val array = val::array();
      for (unsigned i = 0; i < list.size(); ++i) {
        checkpoint(2000);
        array.set(i, Wire<T>::write(list[i]));
      }
      return array;
    }
  }
};

/// A struct is an object with camelCase keys.
template <class T>
  requires(std::is_class_v<T> && std::is_aggregate_v<T>)
struct Wire<T> {
  static std::string type() {
    std::string fields;
    T blank{};
    boost::pfr::for_each_field(blank, [&]<class Field>(const Field&, std::size_t i) {
      fields += "  " + key(i).template as<std::string>() + ": " + Wire<Field>::type() + ";\n";
    });
    return declare_type(boost::core::type_name<T>(), "{\n" + fields + "}");
  }
  static T read(const val& object) {
    T value{};
    boost::pfr::for_each_field(
        value, [&]<class Field>(Field& field, std::size_t i) { field = Wire<Field>::read(object[key(i)]); });
    return value;
  }
  static val write(const T& value) {
    val object = val::object();
    boost::pfr::for_each_field(value, [&]<class Field>(const Field& field, std::size_t i) {
      if constexpr (std::is_same_v<Field, Maybe> || std::is_same_v<Field, double> || std::is_same_v<Field, int>) {
        set_number(object, key(i), field);
      } else {
        object.set(key(i), Wire<Field>::write(field));
      }
    });
    return object;
  }

 private:
  static const val& key(std::size_t field) {
    static const std::vector<val> keys = [] {
      std::vector<val> names;
      for (const auto name : boost::pfr::names_as_array<T>()) names.emplace_back(camel_case(name));
      return names;
    }();
    return keys[field];
  }
};

template <>
struct Wire<Matrix> {
  static std::string type();
  static Matrix read(const val& object);
  static val write(const Matrix& matrix);
};

/// To TypeScript it is a Matrix, whose values stay on that side until they are read.
template <>
struct Wire<FeatureSource> {
  static std::string type() { return Wire<Matrix>::type(); }
  static FeatureSource read(const val& object);
};

template <>
struct Wire<Execution> {
  static std::string type();
  static Execution read(const val& object);
};

}  // namespace holdfast::bindings
