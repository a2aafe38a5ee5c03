#include "photo_desk.hpp"

#include "answers.hpp"
#include "sandtable/io/problem.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/vision/observe.hpp"
#include "sandtable/vision/picture.hpp"

namespace sandtable::server {
namespace {

void add_photo(std::vector<vision::Photo>& photos, const QByteArray& bytes) {
    if (photos.size() == limits::photographs) {
        throw Rejection(Status::Conflict,
                        Phones::tr("At most %1 photographs can be read together.").arg(limits::photographs));
    }
    const std::string name = Phones::tr("Photograph %1").arg(photos.size() + 1).toStdString();
    try {
        photos.push_back(vision::scan_photo(vision::read_picture(bytes, name), name));
    } catch (const io::FileError& error) {
        throw Rejection(Status::BadRequest, QString::fromUtf8(error.what()));
    }
}

} // namespace

void PhotoDesk::read(const Game& game, const QByteArray& bytes, const Reply& reply) {
    constexpr std::size_t most_queued = 4;
    if (queued_ == most_queued) {
        throw Rejection(Status::Conflict, Phones::tr("Wait until the other photographs have been read."));
    }
    ++queued_;
    const auto result = std::make_shared<PendingPhotographs>(++reviews_);
    const auto work = [this, game, bytes, result, photos = photos_] {
        if (!bytes.isEmpty()) {
            add_photo(*photos, bytes);
        }
        result->count = photos->size();
        result->before = game;
        result->earlier = rules::check(*game.ruleset, game.battle);
        result->observation = vision::observe(game, *photos, [this](double /*share*/) {
            if (closing_) {
                throw Cancelled();
            }
        });
        result->review = planning::review_of(game, result->observation);
        return Response::json({{"number", result->number}});
    };
    worker_.run(work, [this, reply, result, photos = photos_](const Response& response) {
        --queued_;
        if (photos != photos_) {
            reply(Response::error(Status::Conflict, Phones::tr("The photographs have been discarded.")));
            return;
        }
        if (response.status == Status::Ok) {
            pending_ = result;
        }
        reply(response);
    });
}

void PhotoDesk::discard() {
    photos_ = std::make_shared<Photos>();
    pending_.reset();
}

} // namespace sandtable::server
