#include "grand_battle.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/planning/review.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/markers.hpp"
#include "sandtable/vision/observe.hpp"
#include "sandtable/vision/picture.hpp"
#include "vision/studio.hpp"

#include <QDir>

namespace sandtable::bench {
namespace {

QStringList photographs_in(const QDir& folder) {
    QStringList paths;
    for (const QFileInfo& file : folder.entryInfoList({"*.jpg"})) {
        paths << file.filePath();
    }
    return paths;
}

} // namespace

void take_photographs(const QDir& folder) {
    Game game = io::load_battle(io::examples().at(1).path);
    game.battle =
        std::get<Applied>(rules::apply(*game.ruleset, game.battle, {rules::missing_markers(game.battle)})).battle;
    io::save_battle(game, folder.filePath("before.battle.json"));
    studio::Flats flats = studio::cards_of(game);
    flats.pop_back();
    for (auto [name, shot] : {std::pair("south.jpg", studio::south), {"north.jpg", studio::north}}) {
        shot.pixels = {4032, 3024};
        studio::photograph(flats, shot).save(folder.filePath(name), nullptr, 80);
    }
}

void observe_photographs(const QDir& folder, const QString& output) {
    const Game game = io::load_battle(folder.filePath("before.battle.json"));
    const Observation observation = vision::observe(game, vision::scan_photos(photographs_in(folder)));
    if (observation.seen.empty()) {
        throw std::logic_error("the benchmark's photographs show no piece");
    }
    io::save_battle(planning::review_of(game, observation).after, output);
}

double tag_detector_ms(const QDir& folder) {
    double sum = 0;
    for (const QString& path : photographs_in(folder)) {
        const QImage grey = vision::load_picture(path).convertToFormat(QImage::Format_Grayscale8);
        sum += median_ms([&] { static_cast<void>(vision::detect_tags(grey, 1)); });
    }
    return sum;
}

} // namespace sandtable::bench
