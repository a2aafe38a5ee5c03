#include "sandtable/io/system.hpp"
#include "support/catch.hpp"

#include <array>
#include <thread>

namespace {

/// Says, as it is destroyed, whether its memory still holds what it was given.
struct Witness {
    std::array<long long, 8> marks{1, 2, 3, 4, 5, 6, 7, 8};
    static inline bool last_was_intact = false;

    ~Witness() { last_was_intact = marks == decltype(marks){1, 2, 3, 4, 5, 6, 7, 8}; }
};

} // namespace

TEST_CASE("What a thread keeps is still there when its destructor runs") {
    std::thread([] {
        thread_local Witness witness;
        witness.marks.front() = 1;
    }).join();
    CHECK(Witness::last_was_intact);
}

TEST_CASE("Windows-1252 is read alike on every system") {
    CHECK(sandtable::io::from_windows_1252("Zo\xEB \x80\x93\x8A").toStdString() == "Zoë €“Š");
    CHECK(sandtable::io::from_windows_1252("").isEmpty());
}
