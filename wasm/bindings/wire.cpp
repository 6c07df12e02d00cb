#include "wire.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <memory>
#include <utility>

#include "holdfast/checkpoint.hpp"

namespace holdfast::bindings {

namespace {

/// Passes progress on to JavaScript, whose answer may cancel. Kernels that report none ask again with the latest.
class Reporter {
 public:
  explicit Reporter(val callback) : callback_(std::move(callback)) {}

  bool report(std::string_view stage, double done) {
    stage_ = stage;
    done_ = done;
    // A call to JavaScript can cost more than a step of a loop.
    const Clock::time_point now = Clock::now();
    if (now < next_) return true;
    next_ = now + std::chrono::milliseconds(5);
    return callback_(std::string(stage), done).isTrue();
  }

 private:
  using Clock = std::chrono::steady_clock;

  val callback_;
  std::string_view stage_ = "Preparing";
  double done_ = 0;
  Clock::time_point next_;
  Watch watch_{[this] {
    if (!report(stage_, done_)) throw Cancelled{};
  }};
};

Ledger read_ledger(const val& object) {
  using Numbers = Wire<std::vector<double>>;
  return {[find = object["find"]](std::string_view series, int index) -> std::optional<Vector> {
            const val found = find(std::string(series), index);
            if (found.isUndefined()) return std::nullopt;
            const std::vector<double> numbers = Numbers::read(found);
            return Vector::Map(numbers.data(), std::ssize(numbers));
          },
          [keep = object["keep"]](std::string_view series, int index, const Vector& result) {
            keep(std::string(series), index, Numbers::write({result.begin(), result.end()}));
          }};
}

}  // namespace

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

FeatureSource Wire<FeatureSource>::read(const val& object) {
  const auto copy = [values = object["values"]](Index first, Matrix& block) {
    const double start = static_cast<double>(first) * static_cast<double>(block.rows());
    val(emscripten::typed_memory_view(block.size(), block.data()))
        .call<void>("set", values.call<val>("subarray", start, start + static_cast<double>(block.size())));
  };
  return {object["rows"].as<int>(), object["columns"].as<int>(), copy};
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
  declare_type("Ledger",
               "{\n  find: (series: string, index: number) => number[] | undefined;\n"
               "  keep: (series: string, index: number, result: number[]) => void;\n}");
  return declare_type("Execution",
                      "{\n  threads: number;\n  report: (stage: string, done: number) => boolean;\n"
                      "  ledger?: Ledger | undefined;\n}");
}

Execution Wire<Execution>::read(const val& object) {
  const auto listener = [reporter = std::make_shared<Reporter>(object["report"])](std::string_view stage, double done) {
    return reporter->report(stage, done);
  };
  const val ledger = object["ledger"];
  return Execution(object["threads"].as<int>(), listener, ledger.isUndefined() ? Ledger{} : read_ledger(ledger));
}

}  // namespace holdfast::bindings
