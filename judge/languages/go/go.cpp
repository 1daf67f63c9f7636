#include "judge/languages/go/go.h"

#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool has_go_main(std::string_view source) {
  return has_text(source, "package main") && has_text(source, "func main(");
}

}  // namespace

Language go_language() {
  Language go{{.name = "Go",
               .extensions = {".go"},
               .is_program = has_go_main,
               .is_only_comments = has_only_c_comments,
               .has_entry = has_go_main}};
  go.package = "golang-go";
  go.home_query = {"env", "GOROOT"};
  go.environment = {"CGO_ENABLED=0", "GO111MODULE=off", "GOTOOLCHAIN=local", "GOTELEMETRY=off"};
  go.file_name = "main.go";
  go.compile = {"go", "build", "-o", "{program}", "{source}"};
  go.extra_memory_mb = 32;
  go.out_of_memory_text = "out of memory";
  return go;
}

}  // namespace tempter
