#include "steering.hpp"

#include "sandtable/play/ordering.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::play {

namespace {

constexpr double least_gain = 5;
constexpr double enemy_gap = 25;
constexpr double spare_gap = 1;
constexpr double degrees_step = 5;
/// A party that is off its line by no more than this goes straight on.
constexpr double straight_enough = 10;

/// Tries courses for one party.
class Helm {
public:
    Helm(const Field& field, const Traffic& traffic, const Party& party, const Steering& wish)
        : field_(field), party_(party), wish_(wish) {
        const Bounds around = party.body.bounds().grown(wish.move + enemy_gap + party.first().gap);
        const auto note = [&](const Box& box, double gap, bool passable) {
            for (const Troops* member : party.members) {
                if (box.bounds().meets(around)) {
                    // One that is already too near must only come no nearer.
                    others_.push_back({member,
                                       box.grown(std::min(gap + spare_gap, separation(box, member->body) - noise)),
                                       passable});
                }
            }
        };
        const auto& paths = field.ruleset.movement.paths;
        for (std::size_t i = 0; i < field.friends.size(); ++i) {
            if (!party.has(field.friends[i])) {
                note(traffic.places[i], std::max(field.friends[i].gap, party.first().gap),
                     !paths || paths->through_friends.constant().value_or(0) != 0);
            }
        }
        for (const Troops& enemy : field.enemies) {
            note(enemy.body, enemy_gap, false);
            if (!enemy.engaged &&
                norm(enemy.body.centre - party.body.centre) < 2 * (enemy.abilities->charge + wish.move)) {
                threats_.push_back(&enemy);
            }
        }
        for (const Terrain& terrain : *field.battle.terrain) {
            if (const Footing footing = footing_of(field, party, terrain);
                footing != Footing::Good && terrain.region.bounds().meets(around)) {
                hindrances_.push_back(&terrain);
            }
        }
    }

    /// The course with as much of the wheel as the move pays for. Unset if there is no room for that.
    [[nodiscard]] std::optional<Course> after_wheel(double degrees) const {
        const double width = 2 * party_.body.half_width;
        const double step = wish_.exact ? 1 : degrees_step;
        const double most = step * std::floor(to_degrees(wish_.move / width) / step);
        Course course{.degrees = std::clamp(step * std::round(degrees / step), -most, most)};
        const Motion wheel = course.degrees == 0 ? Motion() : rules::wheel_of(party_.body, course.degrees);
        const Box wheeled = party_.body.moved(wheel);
        if (course.degrees != 0 && (!is_free(wheel) || share_over_ground({}, wheel, wish_.move) < 1)) {
            return std::nullopt;
        }
        const Vec way = -wheeled.back();
        const double left = wish_.move - width * std::abs(to_radians(course.degrees));
        course.run =
            std::clamp(dot(wish_.toward - wheeled.front(), way) - wish_.short_by, 0.0, std::min(left, wish_.most_run));
        course.run *= course.run > 0 ? share_over_ground(wheel, {way * course.run}, left) : 0;
        course.run = free_run(wheel, way, course.run);
        course.run = course.run < least_gain ? 0 : course.run;
        course.is_whole_move = course.run >= left;
        course.end = wheeled.moved({way * course.run});
        return course;
    }

    /// The length of move that it would still take to get there, with something for the risks of standing so.
    [[nodiscard]] double cost_from(const Box& box) const {
        const double wheel_weight = wish_.exact ? 2 : 1.3;
        const double run = std::max(0.0, norm(aim_of(box) - box.front()) - wish_.short_by);
        const double turn = std::max(0.0, std::abs(turn_toward(box)) - (wish_.exact ? 0 : straight_enough));
        double cost = run + wheel_weight * 2 * box.half_width * to_radians(turn);
        for (const Troops* enemy : threats_) {
            const bool is_exposed =
                party_.first().abilities->has_flanks && rules::arc_at(box, enemy->body.centre) != rules::Arc::Front;
            cost += is_exposed && Field::threatens(*enemy, box) ? wish_.move : 0;
        }
        return cost;
    }

    /// What it costs to go into bad ground that could be gone round, and to trouble the players with a wheel.
    [[nodiscard]] double cost_of_going(const Course& course) const {
        const Vec run = -course.end.back() * course.run;
        const bool enters = std::ranges::any_of(hindrances_, [&](const Terrain* terrain) {
            return is_patch(field_, *terrain) && terrain->region.swept_by(course.end.moved({-run}), {run}) &&
                   !terrain->region.swept_by(party_.body);
        });
        return (enters ? wish_.move / 2 : 0) + (course.degrees == 0 ? 0 : 2 * least_gain);
    }

    [[nodiscard]] double turn_toward(const Box& box) const {
        const Vec to = aim_of(box) - box.front();
        if (norm(to) > box.half_width + least_gain &&
            norm(aim_of(box) - box.nearest(aim_of(box))) > box.half_width / 2) {
            return wheel_and_run_to(box, aim_of(box)).first;
        }
        // A wheel would sweep past a point that is so near, so it is enough to face it from the middle.
        const Vec from_middle = aim_of(box) - box.centre;
        return wish_.most_run == 0 ? turn_between(facing_of(-box.back()), facing_of(from_middle)) : 0;
    }

private:
    struct Obstacle {
        const Troops* member = nullptr; ///< That must keep clear of it.
        Box box;
        bool passable = false;
    };

    [[nodiscard]] Vec aim_of(const Box& box) const {
        return wish_.toward -
               box.right * std::clamp(dot(wish_.toward - box.front(), box.right), -wish_.slack, wish_.slack);
    }

    [[nodiscard]] bool is_free(const Motion& wheel) const {
        const Bounds table = field_.battle.table_bounds();
        const auto stays_on = [&](const Troops* member) {
            return table.overhang(member->body.moved(wheel).bounds()) <=
                   std::max(0.0, table.overhang(member->body.bounds()));
        };
        return std::ranges::all_of(party_.members, stays_on) &&
               std::ranges::all_of(others_, [&](const Obstacle& other) {
                   return separation(other.member->body.moved(wheel), other.box) >= 0;
               });
    }

    /// It may take the party through friends, if it ends clear of them.
    [[nodiscard]] double free_run(const Motion& wheel, Vec way, double run) const {
        Spans barred;
        for (std::size_t i = 0; run > 0 && i < others_.size(); ++i) {
            for (const Span span :
                 Sweep{{way * run}}.over(others_[i].member->body.moved(wheel), others_[i].box, noise)) {
                barred.push_back({span.from, others_[i].passable ? span.to : 1});
            }
        }
        barred = merged(std::move(barred));
        run *= !barred.empty() && barred.back().to >= 1 ? barred.back().from : 1;
        const Box box = party_.body.moved(wheel);
        const auto can_reach = [&](const Troops* enemy) {
            return Field::threatens(*enemy, box.moved({way * run}).grown(least_gain));
        };
        while (wish_.is_wary && run > 0 && std::ranges::any_of(threats_, can_reach)) {
            run -= least_gain;
        }
        return std::max(0.0, run);
    }

    [[nodiscard]] double share_over_ground(const Motion& first, const Motion& motion, double cost) const {
        const Bounds swept = Sweep{motion}.bounds_of(party_.body.moved(first));
        if (std::ranges::none_of(hindrances_,
                                 [&](const Terrain* each) { return each->region.bounds().meets(swept); })) {
            return 1;
        }
        const rules::Routes routes(field_.ruleset, field_.battle, field_.view.command());
        double share = 1;
        for (const Troops* member : party_.members) {
            share = std::min(share, routes.share_over_ground(member->subject, first, motion,
                                                             cost + member->abilities->move - party_.move));
        }
        return share;
    }

    const Field& field_;
    const Party& party_;
    const Steering& wish_;
    std::vector<Obstacle> others_;
    std::vector<const Troops*> threats_;
    std::vector<const Terrain*> hindrances_;
};

} // namespace

Traffic::Traffic(const Field& field) : places(field.friends.size()) {
    std::ranges::transform(field.friends, places.begin(), &Troops::body);
    for (const Troops& troops : field.friends) {
        if (troops.engaged) {
            fixed.push_back(troops.body);
        }
    }
}

std::optional<Course> steer(const Field& field, const Traffic& traffic, const Party& party, const Steering& wish) {
    constexpr double about_face_from = 125;
    constexpr double swerve = 25;
    const Helm helm(field, traffic, party, wish);
    const double wanted = helm.turn_toward(party.body);
    if (std::abs(turn_between(facing_of(-party.body.back()), facing_of(wish.toward - party.body.centre))) >
            about_face_from &&
        party.members.size() == 1 && plain_order(field.ruleset, OrderKind::AboutFace)) {
        return Course{.faces_about = true, .end = party.body};
    }
    const double standing = helm.cost_from(party.body);
    double least = standing - least_gain;
    std::optional<Course> best;
    for (const double degrees :
         {0.0, wanted, wanted / 2, wanted / 4, wanted + swerve, wanted - swerve, swerve, -swerve}) {
        const std::optional<Course> course = helm.after_wheel(degrees);
        if (const double cost = course ? helm.cost_from(course->end) + helm.cost_of_going(*course) : unbounded;
            cost < least) {
            least = cost;
            best = course;
        }
        if (!wish.exact && std::abs(wanted) <= straight_enough && best && best->is_whole_move &&
            least < standing - wish.move / 2) {
            break;
        }
    }
    return best;
}

} // namespace sandtable::play
