#include "gui/dialogs/progress_dialog.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QThread>
#include <QTimer>
#include <QVBoxLayout>

#include <atomic>
#include <future>

namespace sandtable::gui {
namespace {

/// It stays open after Cancel until the work has stopped, so that the window never waits for the thread.
class ProgressDialog final : public QDialog {
public:
    ProgressDialog(QWidget& parent, const QString& title, const std::function<void(const Progress&)>& work)
        : QDialog(&parent) {
        setObjectName("progress_dialog");
        setWindowTitle(title);
        setMinimumWidth(380);
        auto* bar = new QProgressBar;
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(bar);
        layout->addWidget(buttons_);
        connect(buttons_, &QDialogButtonBox::rejected, this, &ProgressDialog::reject);
        std::packaged_task<void()> task([this, work] {
            work([this](double share) {
                if (cancelled_) {
                    throw Cancelled();
                }
                share_ = share;
            });
        });
        result_ = task.get_future();
        thread_.reset(QThread::create(std::move(task)));
        thread_->start();
        auto* poll = new QTimer(this);
        connect(poll, &QTimer::timeout, this, [this, bar] {
            bar->setValue(static_cast<int>(100 * share_));
            if (result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
                accept();
            }
        });
        poll->start(20);
    }

    void reject() override {
        cancelled_ = true;
        buttons_->setEnabled(false);
    }

    bool run(std::chrono::milliseconds patience) {
        if (result_.wait_for(patience) != std::future_status::ready) {
            exec();
        }
        try {
            result_.get();
        } catch (const Cancelled&) {
            return false;
        }
        return !cancelled_;
    }

private:
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    std::atomic<double> share_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<void> result_;
    /// Qt's own kind, since on Windows the fonts of any other thread are freed wrongly. Destroying it waits for it.
    std::unique_ptr<QThread> thread_;
};

} // namespace

bool run_with_progress(QWidget& parent, const QString& title, const std::function<void(const Progress&)>& work,
                       std::chrono::milliseconds patience) {
    return ProgressDialog(parent, title, work).run(patience);
}

} // namespace sandtable::gui
