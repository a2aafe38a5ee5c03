#include "second_look.hpp"

#include "alignment.hpp"
#include "quad.hpp"

namespace sandtable::vision {
namespace {

/// In the view from above that is searched, a tag's black square is this many pixels wide.
constexpr int search_side = 16;
constexpr int search_block = 8;
constexpr int search_angles = 9;

/// The photograph from above, with `step` millimetres to a pixel. What it does not show is black.
QImage grey_from_above(const QImage& grey, const Camera& camera, const Bounds& area, double step) {
    const auto blocks = [&](double length) { return static_cast<int>(length / step / search_block) + 1; };
    QImage above(blocks(area.size().width) * search_block, blocks(area.size().depth) * search_block,
                 QImage::Format_Grayscale8);
    above.fill(0);
    for (int top = 0; top < above.height(); top += search_block) {
        for (int left = 0; left < above.width(); left += search_block) {
            const Vec middle = area.low + Vec{left + search_block / 2.0, top + search_block / 2.0} * step;
            const auto pixels = camera.to_pixels(square_at(middle, {1, 0}, search_block * step));
            if (!pixels || !camera.in_picture(middle_of(*pixels))) {
                continue;
            }
            const Vec right = ((*pixels)[1] - (*pixels)[0]) * (1.0 / search_block);
            const Vec down = ((*pixels)[3] - (*pixels)[0]) * (1.0 / search_block);
            for (int row = 0; row < search_block; ++row) {
                uchar* line = above.scanLine(top + row) + left;
                for (int column = 0; column < search_block; ++column) {
                    line[column] =
                        static_cast<uchar>(grey_at(grey, (*pixels)[0] + right * (column + 0.5) + down * (row + 0.5)));
                }
            }
        }
    }
    return above;
}

/// A black square in a white margin, at one angle.
class Border {
public:
    Border(double degrees, qsizetype stride) : right_(right_of(degrees)) {
        for (std::size_t side = 0; side < 4; ++side) {
            const Frame frame({{}, degrees + 90.0 * static_cast<double>(side)});
            for (std::size_t i = 0; i < spots; ++i) {
                const auto offset = [&](double out) {
                    const Vec at = frame.to_table(Vec{3.0 * static_cast<double>(i) - 4.5, out});
                    return std::lround(at.y) * stride + std::lround(at.x);
                };
                black_[side][i] = offset(search_side / 2.0 - 1);
                white_[side][i] = offset(search_side / 2.0 + 1);
            }
        }
    }

    [[nodiscard]] Vec right() const { return right_; }
    /// The contrast round a pixel, summed over the sides; zero unless every side has some.
    [[nodiscard]] double contrast_at(const uchar* pixel) const {
        double sum = 0;
        for (std::size_t side = 0; side < 4; ++side) {
            int black = 0;
            int white = 0;
            for (std::size_t i = 0; i < spots; ++i) {
                black += pixel[black_[side][i]];
                white += pixel[white_[side][i]];
            }
            if (8 * white <= 9 * black + 100) {
                return 0;
            }
            sum += static_cast<double>(white - black) / (white + black);
        }
        return sum;
    }

private:
    static constexpr std::size_t spots = 4;
    Vec right_;
    std::array<std::array<std::ptrdiff_t, spots>, 4> black_{};
    std::array<std::array<std::ptrdiff_t, spots>, 4> white_{};
};

struct Candidate {
    double contrast = 0;
    Vec pixel;
    Vec right;
};

/// Plain cloth has no tag's middle in it.
bool has_black_and_white(const QImage& above, int left, int top) {
    int darkest = 255;
    int lightest = 0;
    for (int row = top - 2; row < top + search_block + 2; ++row) {
        const auto [low, high] = std::ranges::minmax(std::span(above.constScanLine(row) + left - 2, search_block + 4));
        darkest = std::min<int>(darkest, low);
        lightest = std::max<int>(lightest, high);
    }
    return 2 * lightest > 3 * darkest + 20;
}

/// The likeliest square in each block of pixels that has one, the best first.
std::vector<Candidate> candidates_in(const QImage& above) {
    std::vector<Border> borders;
    borders.reserve(search_angles);
    for (int angle = 0; angle < search_angles; ++angle) {
        borders.emplace_back(90.0 * angle / search_angles, above.bytesPerLine());
    }
    std::vector<Candidate> candidates;
    for (int top = search_side; top + search_block + search_side <= above.height(); top += search_block) {
        for (int left = search_side; left + search_block + search_side <= above.width(); left += search_block) {
            Candidate best;
            const int rows = has_black_and_white(above, left, top) ? search_block : 0;
            for (int row = top; row < top + rows; ++row) {
                const uchar* line = above.constScanLine(row);
                for (int column = left; column < left + search_block; ++column) {
                    for (const Border& border : borders) {
                        if (const double contrast = border.contrast_at(line + column); contrast > best.contrast) {
                            best = {contrast, {column + 0.5, row + 0.5}, border.right()};
                        }
                    }
                }
            }
            if (best.contrast > 0) {
                candidates.push_back(best);
            }
        }
    }
    std::ranges::sort(candidates, std::greater(), &Candidate::contrast);
    return candidates;
}

} // namespace

std::vector<Sighting> look_again(const Photo& photo, const Camera& camera, const Bounds& area, double size,
                                 std::span<const int> tags) {
    constexpr double most_pixels = 4e7;
    constexpr std::size_t most_tried = 1500;
    constexpr double promising = 0.5;
    const QImage& grey = photo.grey;
    const double step = size / search_side;
    const Bounds searched = area.grown(size);
    if (searched.size().width * searched.size().depth > most_pixels * step * step) {
        return {};
    }
    const std::vector<Candidate> candidates = candidates_in(grey_from_above(grey, camera, searched, step));
    std::vector<Sighting> found = photo.sightings;
    for (const Candidate& candidate : std::span(candidates).first(std::min(candidates.size(), most_tried))) {
        const auto square = camera.to_pixels(square_at(searched.low + candidate.pixel * step, candidate.right, size));
        if (!square || std::ranges::any_of(found, [&](const Sighting& other) {
                return norm(middle_of(other.corners) - middle_of(*square)) < side_of(*square) / 2;
            })) {
            continue;
        }
        const TagMatch match = best_match(grey, *square, tags);
        if (const auto sighting = match.likeness > promising ? aligned(grey, match.sighting) : std::nullopt) {
            found.push_back(*sighting);
        }
    }
    return {found.begin() + std::ssize(photo.sightings), found.end()};
}

} // namespace sandtable::vision
