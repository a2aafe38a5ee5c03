#include "workers.hpp"

#include "answers.hpp"

namespace sandtable::server {

Response response_of(const std::function<Response()>& work) {
    try {
        return work();
    } catch (const Rejection& rejection) {
        return rejection.response;
    } catch (const std::exception&) {
        return Response::error(Status::Failed, Phones::tr("Sandtable could not do that."));
    }
}

void Answers::answer(const QString& key, const Reply& reply, const std::function<void(const Reply&)>& make) {
    if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
        if ((*known)->response) {
            reply(*(*known)->response);
        } else {
            (*known)->waiting.push_back(reply);
        }
        return;
    }
    if (entries_.size() == most_kept_) {
        entries_.erase(entries_.begin());
    }
    const Reply finish = [entry = entries_.emplace_back(std::make_shared<Entry>(
                              key, std::nullopt, std::vector{reply}))](const Response& response) {
        entry->response = response;
        for (const Reply& each : std::exchange(entry->waiting, {})) {
            each(response);
        }
    };
    try {
        make(finish);
    } catch (const Rejection& rejection) {
        finish(rejection.response);
    }
}

} // namespace sandtable::server
