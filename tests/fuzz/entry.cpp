#include "fuzz/readers.hpp"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sandtable::fuzz::feed(SANDTABLE_READER, {reinterpret_cast<const char*>(data), size});
    return 0;
}
