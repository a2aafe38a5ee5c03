#include "allotment.hpp"

#include <glpk.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace sandtable::planning {
namespace {

/// What one more brigade of the offer would take from each source: core stocks first, or nothing if it cannot form.
std::vector<int> one_brigade(const Offer& offer, const std::vector<int>& pool_sizes) {
    std::vector<int> taken(offer.sources.size());
    int size = 0;
    for (const bool core : {true, false}) {
        if (!core && size == 0) {
            break;
        }
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (offer.sources[i].core == core) {
                taken[i] = std::min(offer.most - size, pool_sizes[offer.sources[i].pool]);
                size += taken[i];
            }
        }
    }
    return size >= offer.least ? taken : std::vector<int>();
}

/// A quick answer, so that a search that is cut short still has one.
Allotment greedy_allotment(const AllotmentProblem& problem) {
    Allotment result;
    std::vector<int> pool_sizes = problem.pool_sizes;
    std::vector<int> corps = problem.corps;
    for (const Offer& offer : problem.offers) {
        Allotment::Share& share = result.shares.emplace_back(0, std::vector<int>(offer.sources.size()));
        for (; corps[offer.corps] > 0; --corps[offer.corps], ++share.brigades) {
            const std::vector<int> taken = one_brigade(offer, pool_sizes);
            if (taken.empty()) {
                break;
            }
            for (std::size_t i = 0; i < taken.size(); ++i) {
                pool_sizes[offer.sources[i].pool] -= taken[i];
                share.units[i] += taken[i];
                result.units += taken[i];
            }
        }
    }
    return result;
}

class Programme {
public:
    explicit Programme(const AllotmentProblem& problem) : problem_(problem) {
        glp_set_obj_dir(lp_.get(), GLP_MAX);
        for (const int units : problem.pool_sizes) {
            add_row(units);
        }
        for (const int characters : problem.corps) {
            add_row(characters);
        }
        for (const Offer& offer : problem.offers) {
            add_offer(offer);
        }
        glp_load_matrix(lp_.get(), static_cast<int>(rows_.size()) - 1, rows_.data(), columns_.data(), values_.data());
    }

    Allotment solve(const Allotment& start, const std::function<bool(int, int)>& progress) {
        glp_smcp simplex;
        glp_init_smcp(&simplex);
        simplex.msg_lev = GLP_MSG_OFF;
        simplex.it_lim = 500;
        const int all = std::accumulate(problem_.pool_sizes.begin(), problem_.pool_sizes.end(), 0);
        while (glp_simplex(lp_.get(), &simplex) == GLP_EITLIM) {
            if (progress && !progress(start.units, all)) {
                return start;
            }
        }
        Watch watch{progress, start.units, all};
        glp_iocp search;
        glp_init_iocp(&search);
        search.msg_lev = GLP_MSG_OFF;
        search.br_tech = GLP_BR_PCH;
        search.bt_tech = GLP_BT_BLB;
        search.mir_cuts = GLP_ON;
        search.gmi_cuts = GLP_ON;
        search.cb_func = on_step;
        search.cb_info = &watch;
        const int was_talking = glp_term_out(GLP_OFF);
        glp_intopt(lp_.get(), &search);
        glp_term_out(was_talking);
        const int status = glp_mip_status(lp_.get());
        Allotment found = status == GLP_OPT || status == GLP_FEAS ? solution() : start;
        found.proved = status == GLP_OPT;
        return found.units >= start.units ? found : start;
    }

    /// From now on only allotments of that many units count, and their merit decides.
    void seek_merit(int units) {
        const int total = glp_add_rows(lp_.get(), 1);
        glp_set_row_bnds(lp_.get(), total, GLP_LO, units, 0);
        std::vector<int> columns{0};
        int column = 0;
        for (const Offer& offer : problem_.offers) {
            ++column;
            for (const Offer::Source& source : offer.sources) {
                glp_set_obj_coef(lp_.get(), columns.emplace_back(++column), source.merit);
            }
        }
        glp_set_mat_row(lp_.get(), total, static_cast<int>(columns.size()) - 1, columns.data(),
                        std::vector<double>(columns.size(), 1).data());
    }

private:
    struct Watch {
        const std::function<bool(int, int)>& progress;
        int best;
        int bound;
    };

    static void on_step(glp_tree* tree, void* info) {
        Watch& watch = *static_cast<Watch*>(info);
        if (glp_ios_reason(tree) == GLP_IBINGO) {
            watch.best = std::max(watch.best, static_cast<int>(std::lround(glp_mip_obj_val(glp_ios_get_prob(tree)))));
        } else if (glp_ios_reason(tree) == GLP_ISELECT && watch.progress) {
            const double bound = glp_ios_node_bound(tree, glp_ios_best_node(tree));
            watch.bound = static_cast<int>(std::min<double>(watch.bound, bound + 1e-6));
            if (!watch.progress(watch.best, std::max(watch.best, watch.bound))) {
                glp_ios_terminate(tree);
            }
        }
    }

    int add_row(int most) {
        const int row = glp_add_rows(lp_.get(), 1);
        glp_set_row_bnds(lp_.get(), row, GLP_UP, 0, most);
        return row;
    }

    int add_column(int most, double worth) {
        const int column = glp_add_cols(lp_.get(), 1);
        glp_set_col_kind(lp_.get(), column, GLP_IV);
        glp_set_col_bnds(lp_.get(), column, GLP_DB, 0, most);
        glp_set_obj_coef(lp_.get(), column, worth);
        return column;
    }

    void put(std::size_t row, int column, double value) {
        rows_.push_back(static_cast<int>(row));
        columns_.push_back(column);
        values_.push_back(value);
    }

    void add_offer(const Offer& offer) {
        const int brigades = add_column(problem_.corps[offer.corps], 0);
        const int not_too_many = add_row(0);
        const int enough = add_row(0);
        const int has_core = add_row(0);
        put(problem_.pool_sizes.size() + offer.corps + 1, brigades, 1);
        put(not_too_many, brigades, -offer.most);
        put(enough, brigades, offer.least);
        put(has_core, brigades, 1);
        for (const Offer::Source& source : offer.sources) {
            const int pool = problem_.pool_sizes[source.pool];
            const int units = add_column(pool, 1);
            put(source.pool + 1, units, 1);
            put(not_too_many, units, 1);
            put(enough, units, -1);
            if (source.core) {
                put(has_core, units, -1);
            }
        }
    }

    [[nodiscard]] Allotment solution() const {
        Allotment result;
        int column = 0;
        const auto next = [&] { return static_cast<int>(std::lround(glp_mip_col_val(lp_.get(), ++column))); };
        for (const Offer& offer : problem_.offers) {
            Allotment::Share& share = result.shares.emplace_back(next(), std::vector<int>(offer.sources.size()));
            for (int& units : share.units) {
                units = next();
                result.units += units;
            }
        }
        return result;
    }

    const AllotmentProblem& problem_;
    std::unique_ptr<glp_prob, void (*)(glp_prob*)> lp_{glp_create_prob(), glp_delete_prob};
    // GLPK counts from 1.
    std::vector<int> rows_{0};
    std::vector<int> columns_{0};
    std::vector<double> values_{0};
};

} // namespace

Allotment allot(const AllotmentProblem& problem, const std::function<bool(int, int)>& progress) {
    Allotment start = greedy_allotment(problem);
    if (problem.offers.empty() ||
        start.units == std::accumulate(problem.pool_sizes.begin(), problem.pool_sizes.end(), 0)) {
        start.proved = true;
        return start;
    }
    Allotment best = Programme(problem).solve(start, progress);
    // GLPK keeps memory for each thread that has used it.
    glp_free_env();
    return best;
}

std::optional<Allotment> allot_by_merit(const AllotmentProblem& problem, int units) {
    // Steps are counted, not timed, so that the same army always gets the same brigades.
    constexpr int most_steps = 200;
    Allotment found;
    {
        Programme programme(problem);
        programme.seek_merit(units);
        found = programme.solve({}, [steps = 0](int /*best*/, int /*bound*/) mutable { return ++steps < most_steps; });
    }
    glp_free_env();
    return found.units >= units ? std::optional(found) : std::nullopt;
}

} // namespace sandtable::planning
