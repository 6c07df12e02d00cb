#include "expose.hpp"

#include <map>
#include <new>

#include "holdfast/pipeline.hpp"

namespace holdfast::bindings {
namespace {

std::map<std::string, std::string>& declared_types() {
  static std::map<std::string, std::string> types;
  return types;
}

std::map<std::string, std::string (*)()>& declared_functions() {
  static std::map<std::string, std::string (*)()> functions;
  return functions;
}

/// The TypeScript declarations of everything exposed. The build writes them to a file.
std::string declarations() {
  Wire<Execution>::type();
  std::string text = "export interface Core {\n";
  for (const auto& [name, signature] : declared_functions())
    text.append("  ").append(name).append(signature()) += ";\n";
  text += "}\n";
  for (const auto& [name, type] : declared_types())
    text.append("export type ").append(name).append(" = ").append(type) += ";\n";
  text += "export const algorithmNames: Record<Algorithm, string> = {\n";
  for (const auto& [algorithm, name] : magic_enum::enum_entries<Algorithm>())
    text.append("  \"").append(kebab_case(name)).append("\": \"").append(title_of(algorithm)) += "\",\n";
  return text + "};\n";
}

val make_error(const char* name, const char* message) {
  val error = val::global("Error").new_(std::string(message));
  error.set("name", std::string(name));
  return error;
}

}  // namespace

std::string declare_type(std::string_view qualified_name, const std::string& definition) {
  std::string name(qualified_name.substr(qualified_name.rfind(':') + 1));
  if (declared_types().emplace(name, definition).first->second != definition) {
    make_error("Error", ("Two exposed types are both called " + name).c_str()).throw_();
  }
  return name;
}

void declare_function(const char* name, std::string (*signature)()) { declared_functions()[name] = signature; }

val translate_errors(const std::function<val()>& call) {
  try {
    return call();
  } catch (const InputError& failure) {
    return make_error("InputError", failure.what());
  } catch (const Cancelled&) {
    return make_error("AbortError", "The analysis was cancelled.");
  } catch (const std::bad_alloc&) {
    return make_error("InputError", "The analysis ran out of memory. Use fewer samples, features or threads.");
  } catch (const std::exception& failure) {
    return make_error("Error", failure.what());
  }
}

EMSCRIPTEN_BINDINGS(declarations) { emscripten::function("declarations", &declarations); }

}  // namespace holdfast::bindings
