#include "judge/languages/rust/rust.h"

#include "base/scan.h"
#include "judge/intake/source_code.h"

namespace tempter {
namespace {

bool has_rust_main(std::string_view source) { return has_text(source, "fn main("); }

}  // namespace

Language rust_language() {
  Language rust{{.name = "Rust",
                 .extensions = {".rs"},
                 .is_program = has_rust_main,
                 .is_only_comments = has_only_c_comments,
                 .has_entry = has_rust_main}};
  rust.package = "rustc";
  rust.home_query = {"--print", "sysroot"};
  rust.file_name = "main.rs";
  // conda's rustc would look for a linker of its own.
  rust.compile = {"rustc",       "--edition=2021", "-O", "-Awarnings",
                  "-Clinker=cc", "{source}",       "-o", "{program}"};
  rust.out_of_memory_text = "memory allocation of";
  // It reads its own map of memory to guard the stack.
  rust.profile = Profile::Inspect;
  return rust;
}

}  // namespace tempter
