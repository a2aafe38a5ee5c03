#include "draft.hpp"

namespace sandtable::play {

const std::vector<Decision>& Draft::decisions() {
    if (decisions_.empty()) {
        decisions_ = play::decisions(position_);
    }
    return decisions_;
}

std::optional<Refusal> Draft::add(Action action) {
    if (std::optional<Refusal> refusal = position_.apply(action, &uses_)) {
        return refusal;
    }
    actions_.push_back(std::move(action));
    decisions_.clear();
    return std::nullopt;
}

std::optional<Refusal> Draft::add(const Actions& more) {
    if (more.size() <= 1) {
        return more.empty() ? std::nullopt : add(more.front());
    }
    Mark start = mark();
    for (std::size_t i = 0; i < more.size(); ++i) {
        if (std::optional<Refusal> refusal = add(more[i])) {
            go_back(std::move(start));
            refusal->action = i;
            return refusal;
        }
    }
    return std::nullopt;
}

void Draft::go_back(Mark mark) {
    if (mark.actions < actions_.size()) {
        position_.go_back(std::move(mark.position));
        actions_.resize(mark.actions);
        uses_.resize(mark.uses);
        decisions_.clear();
    }
}

void Draft::begin_again() {
    actions_.clear();
    uses_.clear();
}

} // namespace sandtable::play
