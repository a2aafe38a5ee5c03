#pragma once

#include <memory>
#include <utility>

namespace sandtable {

/// A value that its copies share until one of them is edited, which keeps a long history small.
template <class T>
class Shared {
public:
    Shared() : value_(std::make_shared<T>()) {}
    Shared(T value) : value_(std::make_shared<T>(std::move(value))) {}
    Shared(const Shared&) = default;
    Shared(Shared&&) noexcept = default;
    ~Shared() = default;
    Shared& operator=(Shared&&) noexcept = default;
    /// A list is often assigned from one that is nearly the same.
    Shared& operator=(const Shared& other) {
        if (this != &other && !same_as(other)) {
            value_ = other.value_;
        }
        return *this;
    }

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    T& edit() {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<T>(*value_);
        }
        return *value_;
    }
    /// Whether the two share one value: a quick way to know that nothing changed.
    [[nodiscard]] bool same_as(const Shared& other) const { return value_ == other.value_; }
    bool operator==(const Shared& other) const { return same_as(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<T> value_;
};

} // namespace sandtable
