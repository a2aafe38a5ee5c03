#include "gui/commands/map_picture.hpp"

#include "gui/dialogs/number_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/vision/picture.hpp"

#include <QFileDialog>
#include <QFileInfo>
#include <QPainter>

namespace sandtable::gui {
namespace {

/// Pixels along the longer side; more would only swell the battle's file.
constexpr int longest_map_side = 4096;

void put_picture(Editor& editor, const QString& step, Picture picture) {
    editor.perform(step, {{act::Put{.pictures = {std::move(picture)}}}});
}

/// Two clicks and their real distance scale the topmost picture, about the first of them.
class ScaleMapTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ScaleMapTool)

public:
    explicit ScaleMapTool(MainWindow& window) : window_(window) {}

    [[nodiscard]] QString status_text() const override {
        return first_ ? tr("Click the second point.")
                      : tr("To scale the picture, click two points whose distance on the table you know. Esc leaves it "
                           "as it is.");
    }
    void mouse_moved(const Pointer& pointer) override { pointer_ = pointer.table; }
    void mouse_released(const Pointer& pointer) override {
        Editor& editor = window_.editor();
        pointer_ = pointer.table;
        if (!first_ || norm(pointer_ - *first_) < 1) {
            first_ = pointer_;
            return;
        }
        const double now = norm(pointer_ - *first_);
        const auto wanted =
            ask_number(window_, {tr("Scale the Picture"), tr("How far apart are those two points on the table?"),
                                 editor.unit(), now, 1, limits::table_side});
        if (wanted && !editor.battle().pictures.empty()) {
            Picture picture = editor.battle().pictures.back();
            const auto scaled = [&](Vec corner) -> Vec { return *first_ + (corner - *first_) * (*wanted / now); };
            picture.area = {scaled(picture.area.low), scaled(picture.area.high)};
            put_picture(editor, tr("Scale the Picture"), picture);
        }
        window_.table().set_tool(nullptr);
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (first_) {
            render::paint_measure_line(painter, map.view, {*first_, pointer_}, render::colours::error);
        }
    }

private:
    MainWindow& window_;
    std::optional<Vec> first_;
    Vec pointer_;
};

class MoveMapTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(MoveMapTool)

public:
    explicit MoveMapTool(Editor& editor) : editor_(editor) {}

    [[nodiscard]] QString status_text() const override { return tr("Drag the picture into place, then press Esc."); }
    [[nodiscard]] Qt::CursorShape cursor() const override { return Qt::SizeAllCursor; }
    void mouse_pressed(const Pointer& pointer) override { from_ = pointer.table; }
    void mouse_moved(const Pointer& pointer) override {
        if (from_) {
            editor_.preview(moved_to(pointer.table));
        }
    }
    void mouse_released(const Pointer& pointer) override {
        if (from_) {
            editor_.perform(tr("Move the Picture"), moved_to(pointer.table));
            from_.reset();
        }
    }
    bool cancel() override {
        editor_.end_preview();
        return std::exchange(from_, std::nullopt).has_value();
    }

private:
    [[nodiscard]] Actions moved_to(Vec to) const {
        const std::vector<Picture>& pictures = editor_.document().game().battle.pictures;
        if (pictures.empty()) {
            return {};
        }
        Picture picture = pictures.back();
        picture.area = {picture.area.low + (to - *from_), picture.area.high + (to - *from_)};
        return {{act::Put{.pictures = {picture}}}};
    }

    Editor& editor_;
    std::optional<Vec> from_;
};

void fade_picture(MainWindow& window) {
    Editor& editor = window.editor();
    Picture picture = editor.battle().pictures.back();
    const auto preview = [&](double percent) {
        picture.opacity = percent / 100;
        editor.preview({{act::Put{.pictures = {picture}}}});
        return QString();
    };
    const auto percent = ask_number(window, {MainWindow::tr("Fade the Picture"),
                                             MainWindow::tr("Its strength, from 0 to 100:"),
                                             {},
                                             picture.opacity * 100,
                                             0,
                                             100,
                                             preview});
    editor.end_preview();
    if (percent) {
        put_picture(editor, MainWindow::tr("Fade the Picture"), picture);
    }
}

} // namespace

void lay_map_picture(MainWindow& window, const QString& path) {
    Editor& editor = window.editor();
    try {
        const QImage image = vision::reduced(vision::load_picture(path), longest_map_side);
        const Size table = editor.battle().table;
        const QSizeF fitted = QSizeF(image.size()).scaled(table.width, table.depth, Qt::KeepAspectRatio);
        const Vec corner = Vec{table.width - fitted.width(), table.depth - fitted.height()} * 0.5;
        put_picture(editor, MainWindow::tr("Lay a Picture"),
                    {editor.battle().unused_id("p"), QFileInfo(path).fileName().toStdString(),
                     vision::encode_picture(image), Bounds::of(corner, {fitted.width(), fitted.height()}), 0.8});
        window.table().set_tool(std::make_shared<ScaleMapTool>(window));
    } catch (const io::FileError& error) {
        show_problem(&window, MainWindow::tr("The picture cannot be used"), QString::fromUtf8(error.what()));
    }
}

void connect_map_picture_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    commands.map_picture.on_run([&window] {
        const QString path = QFileDialog::getOpenFileName(
            &window, MainWindow::tr("Lay a Map Picture"), {},
            MainWindow::tr("Pictures (%1);;All files (*)").arg(vision::picture_patterns().join(' ')));
        if (!path.isEmpty()) {
            lay_map_picture(window, path);
        }
    });
    commands.scale_picture.on_run([&window] { window.table().set_tool(std::make_shared<ScaleMapTool>(window)); });
    commands.move_picture.on_run(
        [&window] { window.table().set_tool(std::make_shared<MoveMapTool>(window.editor())); });
    commands.fade_picture.on_run([&window] { fade_picture(window); });
    commands.remove_picture.on_run([&editor] {
        editor.perform(MainWindow::tr("Remove the Picture"),
                       {{act::Remove{.pictures = {editor.battle().pictures.back().id}}}});
    });
}

} // namespace sandtable::gui
