#include "wire.hpp"

#include <algorithm>
#include <cctype>

namespace holdfast::bindings {

std::string camel_case(std::string_view snake_case) {
  std::string name;
  char previous = ' ';
  for (const char letter : snake_case) {
    if (letter != '_') name += previous == '_' ? static_cast<char>(std::toupper(letter)) : letter;
    previous = letter;
  }
  return name;
}

std::string kebab_case(std::string_view snake_case) {
  std::string name(snake_case);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string Wire<Matrix>::type() {
  return declare_type("Matrix",
                      "{\n  rows: number;\n  columns: number;\n  /** Column by column. */\n  values: Float64Array;\n}");
}

Matrix Wire<Matrix>::read(const val& object) {
  Matrix matrix(object["rows"].as<int>(), object["columns"].as<int>());
  val(emscripten::typed_memory_view(matrix.size(), matrix.data())).call<void>("set", object["values"]);
  return matrix;
}

val Wire<Matrix>::write(const Matrix& matrix) {
  val object = val::object();
  object.set("rows", matrix.rows());
  object.set("columns", matrix.cols());
  object.set("values", val(emscripten::typed_memory_view(matrix.size(), matrix.data())).call<val>("slice"));
  return object;
}

std::string Wire<Execution>::type() {
  return declare_type("Execution", "{\n  threads: number;\n  report: (stage: string, done: number) => boolean;\n}");
}

Execution Wire<Execution>::read(const val& object) {
  return Execution(object["threads"].as<int>(), [report = object["report"]](std::string_view stage, double done) {
    return report(std::string(stage), done).isTrue();
  });
}

}  // namespace holdfast::bindings
