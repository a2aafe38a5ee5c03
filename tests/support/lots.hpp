#pragma once

#include <random>
#include <vector>

namespace sandtable::support {

/// The same numbers with every standard library.
class Lots {
public:
    explicit Lots(unsigned seed) : engine_(seed) {}
    int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
    bool one_in(int times) { return between(1, times) == 1; }
    template <class T>
    const T& one_of(const std::vector<T>& all) {
        return all[engine_() % all.size()];
    }

private:
    std::mt19937 engine_;
};

} // namespace sandtable::support
