// Reading resources/table-themes.json.
#include "themes.hpp"

#include "io/json/fields.hpp"
#include "sandtable/io/files.hpp"

namespace sandtable::io {
namespace {

struct ThemeBook {
    std::vector<std::pair<std::string, Ids>> kinds;
    Catalogue<planning::TableTheme> themes;

    ThemeBook() {
        Reading reading{.files = {"table-themes.json"}};
        const Json root = parse_json(read_text(":/table-themes.json"), reading.files.front());
        Field(reading, root).object([&](Fields& keys) {
            for (const auto& [id, words] : keys["kinds"].members()) {
                kinds.emplace_back(id, words.ids());
            }
            for (const auto& [id, field] : keys["themes"].members()) {
                planning::TableTheme& theme = themes.emplace_back();
                theme.id = id;
                field.object([&](Fields& own) {
                    theme.name = own.need("name").text();
                    add_features(theme, own.need("features"));
                });
                add_features(theme, keys["crossings"]);
            }
        });
    }

    void add_features(planning::TableTheme& theme, const Field& list) const {
        for (const Field& field : list.items()) {
            field.object([&](Fields& keys) {
                const Vec number = keys.need("number").point();
                const Vec size = keys["size"] ? keys["size"].point() : Vec();
                theme.features.push_back(
                    {std::ranges::find(kinds, keys.need("kind").id(), &decltype(kinds)::value_type::first)->second,
                     static_cast<int>(number.x), static_cast<int>(number.y),
                     size == Vec() ? std::nullopt : std::optional(Size{size.x, size.y})});
            });
        }
    }
};

const ThemeBook& theme_book() {
    static const ThemeBook book;
    return book;
}

} // namespace

const Catalogue<planning::TableTheme>& table_themes() {
    return theme_book().themes;
}

const TerrainType* terrain_type_called(const Ruleset& ruleset, const std::string& word) {
    if (const TerrainType* type = ruleset.terrain.match(word)) {
        return type;
    }
    for (const auto& [kind, words] : theme_book().kinds) {
        if (has(words, normal_id(word))) {
            return planning::terrain_type_among(ruleset, words);
        }
    }
    return nullptr;
}

} // namespace sandtable::io
