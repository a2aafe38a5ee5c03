#include "gui/dialogs/army/print_dialog.hpp"

#include "gui/dialogs/army/export_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/documents/booklet.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/markers.hpp"

#include <QAbstractScrollArea>
#include <QCheckBox>
#include <QPrintDialog>
#include <QPrintPreviewWidget>
#include <QPrinter>
#include <QSettings>

namespace sandtable::gui {
namespace {

class PrintingDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(PrintingDialog)

public:
    PrintingDialog(MainWindow& window, Printout first)
        : FormDialog(window, "print_dialog", tr("Print"), tr("&Print…")), window_(window) {
        what_->addItems({tr("Club pack"), tr("Set-up sheet"), tr("Movement trays"), tr("Paper stands"), tr("Roster"),
                         tr("Unit cards"), tr("Quick reference"), tr("Markers for photographs")});
        what_->setCurrentIndex(static_cast<int>(first));
        // An army that is alone on the table has nobody to keep its plans from.
        const auto has_pieces = [&](const Side& side) { return !game_.battle.of_side(side.id).piece_ids().empty(); };
        if (first == Printout::Pack && std::ranges::count_if(game_.battle.sides, has_pieces) == 1) {
            choose(*side_, std::ranges::find_if(game_.battle.sides, has_pieces)->id);
        }
        const bool has_cards = !rules::markers_of(*game_.battle.markers, game_.battle).empty();
        size_->addItem(has_cards ? tr("As printed before") : tr("%1 mm, for any room").arg(rules::usual_marker_size));
        for (const int size : {16, 20, 24, 32}) {
            if (has_cards || size != rules::usual_marker_size) {
                size_->addItem(tr("%1 mm").arg(size), size);
            }
        }
        save_ink_->setChecked(QSettings().value("print/save-ink").toBool());
        for (const QPageSize::PageSizeId size : {QPageSize::A4, QPageSize::Letter}) {
            paper_->addItem(QPageSize::name(size), QVariant::fromValue(QPageSize(size)));
        }
        const bool letter = QSettings().value("print/letter", documents::usual_paper() == QPageSize::Letter).toBool();
        paper_->setCurrentIndex(letter ? 1 : 0);
        connect(paper_, &QComboBox::activated, this, [](int row) { QSettings().setValue("print/letter", row == 1); });
        // Previewing must not wait for a printer to answer.
        proof_.setOutputFormat(QPrinter::PdfFormat);
        proof_.setFullPage(true);
        preview_ = new QPrintPreviewWidget(&proof_, this);
        // Fitting the page to the view, and the view to its scroll bars, can otherwise go round for ever.
        auto* view = preview_->findChild<QAbstractScrollArea*>();
        view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        set_view(preview_);
        confirm_button().setObjectName("to-printer");
        cancel_button().setText(tr("Close"));
        add_button("to-pdf", tr("Save as P&DF…"), [this] {
            if (save_file(window_, tr("Save as PDF"), booklet_.title, "pdf",
                          std::bind_front(documents::as_pdf, booklet_))) {
                keep_markers();
            }
        });
        follow_fields(*this, [this] {
            QSettings().setValue("print/save-ink", save_ink_->isChecked());
            compose();
            preview_->updatePreview();
            preview_->fitInView();
        });
        connect(preview_, &QPrintPreviewWidget::paintRequested, this,
                [this](QPrinter* printer) { documents::print_booklet(booklet_, *printer, 0, most_previewed - 1); });
        compose();
    }

private:
    static constexpr std::size_t most_previewed = 60;

    /// It stays open, for whatever else is to be printed.
    bool apply() override {
        print();
        return false;
    }

    void compose() {
        const std::array makers{documents::club_pack,       documents::set_up_sheet, documents::movement_trays,
                                documents::paper_stands,    documents::army_roster,  documents::unit_cards,
                                documents::quick_reference, documents::marker_cards};
        const auto make = makers.at(what_->currentIndex());
        const bool is_pack = make == documents::club_pack;
        const bool is_tray = make == documents::movement_trays || make == documents::paper_stands;
        const bool cut_out = is_tray || (is_pack && with_trays_->isChecked());
        const bool marked = make == documents::marker_cards || ((is_tray || is_pack) && with_markers_->isChecked());
        save_ink_->setEnabled(is_pack || make == documents::set_up_sheet);
        with_trays_->setEnabled(is_pack);
        with_markers_->setEnabled(is_tray || is_pack);
        size_->setEnabled(marked);
        const auto size = size_->currentIndex() > 0 ? std::optional(size_->currentData().toDouble()) : std::nullopt;
        const rules::Audience audience{chosen(*side_), secrets_->isChecked()};
        new_markers_ = marked ? rules::missing_markers(game_.battle, audience, size) : act::Mark();
        const Outcome numbered = rules::apply(*game_.ruleset, game_.battle, {new_markers_});
        const auto* applied = marked ? std::get_if<Applied>(&numbered) : nullptr;
        const Game game{game_.ruleset, applied ? applied->battle : game_.battle};
        const rules::Handout handout(game, audience);
        const documents::PrintOptions options{paper_->currentData().value<QPageSize>(), window_.editor().unit(),
                                              save_ink_->isChecked(), marked, cut_out};
        if (!attempt(*this, tr("That cannot be printed"), [&] { booklet_ = make(handout, options); })) {
            with_trays_->setChecked(false);
            what_->setCurrentIndex(0);
        }
        load_paper(proof_);
        const std::size_t pages = booklet_.pages.size();
        QStringList notes{pages > most_previewed
                              ? tr("Pages: %1, of which the first %2 are shown.").arg(pages).arg(most_previewed)
                              : tr("Pages: %1.").arg(pages)};
        if (make != documents::quick_reference && rules::keeps_secrets(handout, game)) {
            notes << left_out_text(handout, game);
        }
        if (is_pack && audience.side.empty() && !audience.umpire) {
            notes << tr("Choose your side to have its plans and arrows, and only its own roster and cards.");
        }
        if (cut_out || marked) {
            notes << tr("Print at actual size, and measure the ruler on the page.");
        }
        if (marked) {
            notes << tr("Use matt paper, and cut along the grey lines. Lay each card with its front edge against the "
                        "middle of its piece's rear.");
        }
        if (marked && size && !rules::markers_of(*game_.battle.markers, game_.battle).empty()) {
            notes << tr("Cards that were printed in another size will no longer be read.");
        }
        if (const std::size_t left = marked ? rules::unmarked_pieces(game.battle, audience) : 0; left > 0) {
            notes << qs(messages::markers_used_up(left).display());
        }
        pages_->setText(notes.join("\n\n"));
    }

    /// Numbers are given out only once their cards exist.
    void keep_markers() {
        if (!new_markers_.markers.empty()) {
            window_.editor().show_present();
            window_.editor().perform(tr("Number the Markers"), {{new_markers_}});
        }
    }

    /// A printer rejects a whole layout that has no margins, and then keeps its own paper.
    void load_paper(QPrinter& printer) const {
        printer.setFullPage(true);
        printer.setPageSize(booklet_.layout.pageSize());
        printer.setPageOrientation(QPageLayout::Portrait);
    }

    /// Lays the pages out again for the paper that was chosen in the system's dialog. False if that is too small.
    bool take_paper(const QPageSize& paper) {
        if (paper.isEquivalentTo(booklet_.layout.pageSize())) {
            return true;
        }
        const QSize least = QPageSize::sizePoints(QPageSize::A5);
        if (paper.sizePoints().expandedTo(least) != paper.sizePoints()) {
            show_problem(this, tr("Nothing was printed"), tr("The paper must be A5 or larger."));
            return false;
        }
        paper_->addItem(paper.name(), QVariant::fromValue(paper));
        paper_->setCurrentIndex(paper_->count() - 1);
        return true;
    }

    void print() {
        QPrinter printer(QPrinter::HighResolution);
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS) // Their own dialogs will not open without a printer.
        if (printer.outputFormat() != QPrinter::NativeFormat) {
            show_problem(this, tr("Nothing was printed"), tr("This computer has no printer. Choose Save as PDF."));
            return;
        }
#endif
        load_paper(printer);
        printer.setDocName(booklet_.title);
        QPrintDialog dialog(&printer, this);
        dialog.setMinMax(1, static_cast<int>(booklet_.pages.size()));
        if (dialog.exec() != QDialog::Accepted || !take_paper(printer.pageLayout().pageSize())) {
            return;
        }
        load_paper(printer);
        const bool all = printer.fromPage() == 0;
        if (!documents::print_booklet(booklet_, printer, all ? 0 : printer.fromPage() - 1,
                                      all ? booklet_.pages.size() : printer.toPage() - 1)) {
            show_problem(this, tr("Nothing was printed"), tr("The printer could not be used."));
            return;
        }
        keep_markers();
    }

    MainWindow& window_;
    Game game_ = window_.editor().game();
    documents::Booklet booklet_;
    act::Mark new_markers_;
    QPrinter proof_;
    QComboBox* what_ = add("what", tr("&What:"), new QComboBox);
    QComboBox* side_ = add("side", tr("&Side:"), side_box(game_.battle, tr("All sides")));
    QComboBox* paper_ = add("paper", tr("P&aper:"), new QComboBox);
    QComboBox* size_ = add("size", tr("&Tags:"), new QComboBox);
    QCheckBox* secrets_ = add("umpire", {}, new QCheckBox(tr("For the &umpire, with every secret")));
    QCheckBox* with_trays_ = add("with-trays", {}, new QCheckBox(tr("With movement t&rays")));
    QCheckBox* with_markers_ = add("with-markers", {}, new QCheckBox(tr("With &markers for photographs")));
    QCheckBox* save_ink_ = add("save-ink", {}, new QCheckBox(tr("Save &ink on the map")));
    QLabel* pages_ = add("pages", {}, label({}, Look::Quiet));
    QPrintPreviewWidget* preview_ = nullptr;
};

} // namespace

void preview_printing(MainWindow& window, Printout first) {
    PrintingDialog(window, first).exec();
}

} // namespace sandtable::gui
