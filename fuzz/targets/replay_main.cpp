// Stands in for libFuzzer where the compiler has none: it runs a target on files, so that `replay`
// and `shrink` still work, and refuses to fuzz.
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  for (int index = 1; index < argc; ++index) {
    if (argv[index][0] == '-') continue;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(argv[index], ignored)) {
      std::fputs("this build has no libFuzzer; build Tempter with clang to fuzz\n", stderr);
      return 2;
    }
    std::ifstream file(argv[index], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  return 0;
}
