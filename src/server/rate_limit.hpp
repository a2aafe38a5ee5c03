#pragma once

#include <QString>

#include <chrono>
#include <map>

namespace sandtable::server {

/// Lets each of several senders have a burst of requests, and then a steady rate.
class RateLimit {
public:
    RateLimit(int burst, int each_second)
        : step_(Clock::duration(std::chrono::seconds(1)) / each_second), most_ahead_(burst * step_) {}

    [[nodiscard]] bool allows(const QString& sender) {
        const Clock::time_point now = Clock::now();
        std::erase_if(paid_until_, [&](const auto& each) { return each.second < now; });
        Clock::time_point& paid = paid_until_.try_emplace(sender, now).first->second;
        if (paid - now >= most_ahead_) {
            return false;
        }
        paid += step_;
        return true;
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::duration step_;
    Clock::duration most_ahead_;
    std::map<QString, Clock::time_point> paid_until_;
};

} // namespace sandtable::server
