// Where each unit would best stand, if the ground were empty.
#include "line_of_battle.hpp"

#include <deque>

namespace sandtable::planning {
namespace {

constexpr double edge_margin = 15;
constexpr double between_lines = 40;

/// 1 where the right wing is the strong one, -1 where the left is, and otherwise 0.
int strong_wing(Scheme scheme) {
    if (scheme == Scheme::RefusedLeft) {
        return 1;
    }
    return scheme == Scheme::RefusedRight ? -1 : 0;
}

bool is_in_front(const Recruit& recruit) {
    return recruit.unit && !recruit.second_line;
}

double front_width(const Body& body, double gap) {
    double width = 0;
    for (const Recruit& recruit : body.recruits) {
        width += is_in_front(recruit) ? recruit.size().width + gap : 0;
    }
    return width;
}

double front_width(std::span<const Body> bodies, double gap) {
    double width = 0;
    for (const Body& body : bodies) {
        width += front_width(body, gap);
    }
    return width;
}

/// Sends units with these roles to the second line until the first is no longer than `room`: the least important
/// first, and at most half of them.
void hold_back(std::span<Body> bodies, std::initializer_list<BattleRole> roles, double room, double gap) {
    std::vector<Recruit*> spare;
    for (Body& body : bodies) {
        for (Recruit& recruit : body.recruits) {
            if (recruit.unit && std::ranges::count(roles, recruit.role) > 0) {
                spare.push_back(&recruit);
            }
        }
    }
    std::ranges::stable_sort(spare, {}, [](const Recruit* each) {
        return std::tuple(!each->carries.empty(), each->role, each->size().width * each->size().depth);
    });
    double length = front_width(bodies, gap);
    for (Recruit* recruit : std::span(spare).first(spare.size() / 2)) {
        if (length > room) {
            recruit->second_line = true;
            length -= recruit->size().width + gap;
        }
    }
}

/// The first line from left to right. Each kind of troops is shared between the wings, unless one is to be strong.
std::deque<Body*> order_of_line(std::span<Body> bodies, int strong, double gap) {
    std::deque<Body*> line;
    double lean = 0; // How much longer the right is than the left.
    std::map<BattleRole, int> counts;
    std::map<BattleRole, int> leans;
    for (Body& body : bodies) {
        const double width = front_width(body, gap);
        if (width == 0) {
            continue;
        }
        const BattleRole role = *body.role;
        const bool strikes = role == BattleRole::Fast || role == BattleRole::Shock;
        int wing = lean <= 0 ? 1 : -1;
        if (strong != 0 && strikes) {
            wing = ++counts[role] % 4 == 0 ? -strong : strong;
        } else if (strong != 0 && role != BattleRole::Line) {
            wing = -strong; // Those who shoot can hold a flank from afar.
        } else if (role != BattleRole::Line && leans[role] != 0) {
            wing = -leans[role];
        }
        if (!line.empty()) {
            leans[role] += wing;
            lean += wing * width;
        }
        line.insert(wing > 0 ? line.end() : line.begin(), &body);
    }
    return line;
}

/// Sets a body's first line out from `left`, with its most central troops toward the middle of the table.
void dress_body(Body& body, double left, double front, double gap) {
    const bool on_the_right = left + front_width(body, gap) / 2 >= 0;
    std::vector<Recruit*> row;
    for (Recruit& recruit : body.recruits) {
        if (is_in_front(recruit)) {
            row.push_back(&recruit);
        }
    }
    std::ranges::stable_sort(row, {}, &Recruit::role);
    if (!on_the_right) {
        std::ranges::reverse(row);
    }
    for (Recruit* recruit : row) {
        recruit->wished = {left + (recruit->size().width + gap) / 2, front};
        left += recruit->size().width + gap;
    }
}

/// Shares the spare width among the joints of the line, and most to those before the wings.
void spread_line(const std::deque<Body*>& line, const Bounds& extent, int strong, double length, LineSpacing spacing) {
    constexpr double widest_step = 90;
    const auto weight = [&](std::size_t joint) {
        const bool to_wing = std::max(*line[joint - 1]->role, *line[joint]->role) >= BattleRole::Artillery;
        return to_wing ? 2.0 : spacing.close_centre ? 0.2 : 1.0;
    };
    double weights = 0;
    for (std::size_t joint = 1; joint < line.size(); ++joint) {
        weights += weight(joint);
    }
    const double spare = std::max(0.0, extent.size().width - 2 * edge_margin - length);
    const double step =
        weights > 0 ? spacing.spread * std::min(widest_step, spare / weights) * (strong == 0 ? 1 : 0.4) : 0;
    const double whole = length + step * weights;
    double left = (strong * spacing.spread * (spare - step * weights) - whole) / 2;
    for (std::size_t i = 0; i < line.size(); ++i) {
        left += i > 0 ? step * weight(i) : 0;
        dress_body(*line[i], left, extent.low.y, spacing.gap);
        left += front_width(*line[i], spacing.gap);
    }
}

/// Slopes the weak wing back toward the table's edge.
void refuse_wing(std::span<Body> bodies, const Bounds& extent, int strong) {
    Bounds line;
    for (const Body& body : bodies) {
        for (const Recruit& recruit : body.recruits) {
            if (is_in_front(recruit)) {
                line.add(recruit.wished);
            }
        }
    }
    for (Body& body : bodies) {
        for (Recruit& recruit : body.recruits) {
            const double out = 2 * strong * (line.centre().x - recruit.wished.x) / std::max(1.0, line.size().width);
            if (is_in_front(recruit) && out > 0) {
                recruit.wished.y += out * std::max(0.0, 0.85 * extent.size().depth - recruit.size().depth);
            }
        }
    }
}

/// Puts the second line behind its own brigades, the wings if it is fast, or else the centre, as lone characters go.
void back_up(std::span<Body> bodies, const Bounds& extent, double gap) {
    Bounds centre;
    std::deque<const Recruit*> wings;
    for (const Body& body : bodies) {
        for (const Recruit& recruit : body.recruits) {
            if (is_in_front(recruit) && recruit.role == BattleRole::Fast) {
                wings.push_back(&recruit);
            }
            if (is_in_front(recruit) && (centre.empty() || !recruit.needs_lane())) {
                centre.add(Box::at({recruit.wished, 0}, recruit.size()).bounds());
            }
        }
    }
    if (centre.empty()) {
        centre.add(Vec{0, extent.low.y});
    }
    std::array<double, 2> reach{}; // Of the second line, and of the characters, to each side of the centre.
    std::array<int, 2> placed{};
    for (Body& body : bodies) {
        const auto ahead = std::ranges::find_if(body.recruits, is_in_front);
        for (Recruit& recruit : body.recruits) {
            if (is_in_front(recruit)) {
                continue;
            }
            const Recruit* leader = ahead == body.recruits.end() ? nullptr : &*ahead;
            if (!leader && recruit.unit && recruit.role == BattleRole::Fast && !wings.empty()) {
                leader = wings.front();
                wings.pop_front();
            }
            if (leader) {
                recruit.wished = leader->wished + Vec{0, leader->size().depth + gap};
                continue;
            }
            const std::size_t row = recruit.unit ? 0 : 1;
            const int number = placed.at(row)++;
            reach.at(row) += number % 2 == 1 ? recruit.size().width + (recruit.unit ? gap : 150) : 0;
            recruit.wished = {centre.centre().x + (number % 2 == 1 ? 1 : -1) * reach.at(row),
                              centre.high.y + (recruit.unit ? std::max(gap, between_lines) : 15)};
        }
    }
}

/// Nose to tail, in as few columns as the depth allows.
void form_columns(std::span<Body> bodies, const Bounds& extent, double gap) {
    std::vector<std::vector<Recruit*>> columns;
    double tail = unbounded;
    for (Body& body : bodies) {
        for (Recruit& recruit : body.recruits) {
            if (!recruit.unit) {
                continue;
            }
            if (tail + recruit.size().depth > extent.high.y) {
                columns.emplace_back();
                tail = extent.low.y;
            }
            columns.back().push_back(&recruit);
            recruit.wished.y = std::exchange(tail, tail + recruit.size().depth + gap);
        }
    }
    double right = 0;
    for (const auto& column : columns) {
        const double width = std::ranges::max(column, {}, [](auto* each) { return each->size().width; })->size().width;
        for (Recruit* recruit : column) {
            recruit->wished.x = right + (width + gap) / 2;
        }
        right += width + gap;
    }
    for (const auto& column : columns) {
        for (Recruit* recruit : column) {
            recruit->wished.x -= right / 2;
        }
    }
}

} // namespace

void form_line(std::vector<Body>& bodies, const Bounds& extent, Scheme scheme, LineSpacing spacing,
               const std::string& general) {
    const auto lacks_general = [&](const Body& body) {
        return std::ranges::none_of(body.recruits, [&](const Recruit& each) { return has(each.carries, general); });
    };
    std::ranges::stable_sort(bodies, {}, [&](const Body& body) {
        return std::tuple(!body.role, body.role, lacks_general(body), -body.width);
    });
    const int strong = strong_wing(scheme);
    if (scheme == Scheme::March) {
        // The general goes in the middle of the march.
        std::rotate(bodies.begin(), bodies.begin() + (std::ssize(bodies) + 1) / 2, bodies.end());
        form_columns(bodies, extent, spacing.gap);
    } else {
        const double room = scheme == Scheme::Deep ? 0 : extent.size().width - 2 * edge_margin;
        hold_back(bodies, {BattleRole::Line, BattleRole::Shock}, room, spacing.gap);
        hold_back(bodies, {BattleRole::Fast}, room, spacing.gap);
        spacing.spread = scheme == Scheme::Deep ? 0 : spacing.spread;
        spread_line(order_of_line(bodies, strong, spacing.gap), extent, strong, front_width(bodies, spacing.gap),
                    spacing);
        refuse_wing(bodies, extent, strong);
    }
    back_up(bodies, extent, spacing.gap);

    // Those who need a lane choose first. A brigade grows from its left, so that each unit has a neighbour.
    for (Body& body : bodies) {
        std::ranges::stable_sort(body.recruits, {}, [](const Recruit& each) {
            return std::tuple(!each.unit, each.second_line, each.wished.x);
        });
    }
    std::ranges::stable_sort(bodies, {}, [&](const Body& body) {
        return std::tuple(!body.role && lacks_general(body), body.role && !is_in_front(body.recruits.front()),
                          !body.role,
                          scheme != Scheme::March && std::ranges::none_of(body.recruits, &Recruit::needs_lane));
    });
}

} // namespace sandtable::planning
