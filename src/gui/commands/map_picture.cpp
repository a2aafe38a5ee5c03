#include "gui/commands/map_picture.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/vision/picture.hpp"

#include <QFileDialog>
#include <QSlider>

namespace sandtable::gui {
namespace {

/// Pixels along the longer side; more would only swell the battle's file.
constexpr int longest_map_side = 4096;

/// A drag moves the topmost picture. Two clicks and their real distance scale it, about the first of them.
class FitPictureTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(FitPictureTool)

public:
    explicit FitPictureTool(MainWindow& window) : window_(window), editor_(window.editor()) {}

    [[nodiscard]] QString status_text() const override {
        return first_ ? tr("Click the second point.")
                      : tr("Drag the picture into place. To scale it, click two points whose distance on the table you "
                           "know. Press Esc when it fits.");
    }
    void mouse_pressed(const Pointer& pointer) override { held_ = pointer; }
    void mouse_moved(const Pointer& pointer) override {
        pointer_ = pointer.table;
        if (is_drag(pointer)) {
            editor_.preview(fitted(held_->table, pointer_, 1));
        }
    }
    void mouse_released(const Pointer& pointer) override {
        pointer_ = pointer.table;
        if (is_drag(pointer)) {
            editor_.perform(tr("Move the Picture"), fitted(held_->table, pointer_, 1));
        } else if (held_ && first_ && norm(pointer_ - *first_) >= 1) {
            scale(*first_, norm(pointer_ - *first_));
        } else if (held_) {
            first_ = pointer_;
        }
        held_.reset();
    }
    bool cancel() override {
        const bool begun = held_ || first_;
        held_.reset();
        first_.reset();
        editor_.end_preview();
        return begun;
    }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (first_) {
            render::paint_measure_line(painter, map.view, {*first_, pointer_}, render::colours::error);
        }
    }

private:
    [[nodiscard]] bool is_drag(const Pointer& pointer) const {
        return held_ && (editor_.previewing() || (pointer.screen - held_->screen).manhattanLength() > 4);
    }

    /// Brings the picture's point `from` to `to`, and scales it about there.
    [[nodiscard]] Actions fitted(Vec from, Vec to, double factor) const {
        const std::vector<Picture>& pictures = editor_.document().game().battle.pictures;
        if (pictures.empty()) {
            return {};
        }
        Picture picture = pictures.back();
        picture.area = {to + (picture.area.low - from) * factor, to + (picture.area.high - from) * factor};
        return {{act::Put{.pictures = {picture}}}};
    }

    void scale(Vec about, double now) {
        FormDialog dialog(window_, "scale_dialog", tr("Scale the Picture"), tr("&Scale"));
        NumberEdit* wanted =
            dialog.add("apart", tr("On the table they are &apart by:"), length_edit(editor_.unit(), now, 1));
        wanted->selectAll();
        if (dialog.exec() == QDialog::Accepted) {
            editor_.perform(dialog.windowTitle(), fitted(about, about, *wanted->value() / now));
        }
        first_.reset();
    }

    MainWindow& window_;
    Editor& editor_;
    std::optional<Pointer> held_;
    std::optional<Vec> first_;
    Vec pointer_;
};

void choose_map_picture(MainWindow& window) {
    const QString path = QFileDialog::getOpenFileName(
        &window, MainWindow::tr("Lay a Map Picture"), {},
        MainWindow::tr("Pictures (%1);;All files (*)").arg(vision::picture_patterns().join(' ')));
    if (!path.isEmpty()) {
        lay_map_picture(window, path);
    }
}

/// Fades or removes the maps and photographs under the table, and leads on to fitting one or laying another.
void change_pictures(MainWindow& window) {
    Editor& editor = window.editor();
    std::vector<Picture> pictures = editor.battle().pictures;
    const auto changes = [&] {
        act::Remove remove;
        for (const Picture& picture : pictures) {
            if (picture.opacity == 0) {
                remove.pictures.push_back(picture.id);
            }
        }
        return Actions{{act::Put{.pictures = pictures}}, {remove}};
    };
    FormDialog dialog(window, "pictures_dialog", MainWindow::tr("Pictures Under the Table"), MainWindow::tr("&Apply"));
    for (Picture& picture : pictures) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setAccessibleName(MainWindow::tr("Opacity"));
        slider->setRange(0, 100);
        slider->setValue(static_cast<int>(std::lround(100 * picture.opacity)));
        QObject::connect(slider, &QSlider::valueChanged, &dialog, [&](int percent) {
            picture.opacity = percent / 100.0;
            editor.preview(changes());
        });
        dialog.add({}, {}, label(isolated_name(picture.name.empty() ? picture.id : picture.name), Look::Strong));
        dialog.add({}, MainWindow::tr("Opacity:"),
                   row_of({slider, button("remove", MainWindow::tr("Remove"), [slider] { slider->setValue(0); })}));
    }
    enum Next { Fit = QDialog::Accepted + 1, Lay };
    dialog.add({}, {},
               row_of({button("fit", MainWindow::tr("Move or Scale"), [&] { dialog.done(Fit); }),
                       button("lay", MainWindow::tr("Lay Another…"), [&] { dialog.done(Lay); })}));
    dialog.keep_clear_of_table();
    const int next = dialog.exec();
    editor.end_preview();
    if (next != QDialog::Rejected && pictures != editor.battle().pictures) {
        editor.perform(MainWindow::tr("Change Pictures"), changes());
    }
    if (next == Fit) {
        window.table().set_tool(std::make_shared<FitPictureTool>(window));
    } else if (next == Lay) {
        choose_map_picture(window);
    }
}

} // namespace

void lay_map_picture(MainWindow& window, const QString& path) {
    Editor& editor = window.editor();
    attempt(window, MainWindow::tr("The picture cannot be used"), [&] {
        const QImage image = vision::reduced(vision::load_picture(path), longest_map_side);
        const Size table = editor.battle().table;
        const QSizeF fitted = QSizeF(image.size()).scaled(table.width, table.depth, Qt::KeepAspectRatio);
        const Vec corner = Vec{table.width - fitted.width(), table.depth - fitted.height()} * 0.5;
        const Picture picture{editor.battle().unused_id("p"), QFileInfo(path).fileName().toStdString(),
                              vision::encode_picture(image), Bounds::of(corner, {fitted.width(), fitted.height()}),
                              0.8};
        if (editor.perform(MainWindow::tr("Lay a Picture"), {{act::Put{.pictures = {picture}}}})) {
            window.table().set_tool(std::make_shared<FitPictureTool>(window));
        }
    });
}

void connect_map_picture_commands(MainWindow& window) {
    window.commands().map_picture.on_run([&window] {
        window.editor().battle().pictures.empty() ? choose_map_picture(window) : change_pictures(window);
    });
}

} // namespace sandtable::gui
