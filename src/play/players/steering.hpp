#pragma once

#include "ways.hpp"

// Choosing the wheel and the run that take a party toward a point.
namespace sandtable::play {

struct Course {
    bool faces_about = false;
    double degrees = 0;
    double run = 0;
    bool is_whole_move = false;
    Box end;
};

/// Where each of the side's units will stand, as far as that is settled.
struct Traffic {
    explicit Traffic(const Field& field);

    std::vector<Box> places; ///< In the order of the field's friends.
    std::vector<Box> fixed;  ///< Of those that stay where they are.
};

struct Steering {
    Vec toward;
    double slack = 0;    ///< How far to either side of that point the middle of the party may pass.
    double short_by = 0; ///< How far before that point the party may stop.
    double most_run = unbounded;
    double move = 0;
    bool is_wary = false; ///< It stops out of the reach of any charge.
    bool exact = false;   ///< The heading matters to a degree.
};

/// Unset unless some course leaves the party better placed than it is.
[[nodiscard]] std::optional<Course> steer(const Field& field, const Traffic& traffic, const Party& party,
                                          const Steering& wish);

} // namespace sandtable::play
