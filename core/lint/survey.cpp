#include "lint/survey.h"

#include "level/linked_changes.h"
#include "lint/seam_repeats.h"
#include "scene/limits.h"
#include "spatial/box_tree.h"

#include <carom/error.h>

#include <numeric>
#include <tuple>
#include <utility>

namespace carom {
namespace {

/// The caches are emptied once they hold more than this many forms or squares.
constexpr std::size_t maxRemembered = 200'000;
/// A square is not split if it has no more solids than a corner between tiles has.
constexpr std::size_t fewSolids = 4;

void pack(std::string& key, Vec2 numbers) {
    numbers += Vec2{}; // Turns -0 into 0.
    key.append(reinterpret_cast<const char*>(&numbers), sizeof numbers);
}

bool comesFirst(Vec2 a, Vec2 b) {
    return std::tie(a.y, a.x) < std::tie(b.y, b.x);
}

} // namespace

/// One survey of one level. It splits the level into squares as a quadtree does, and examines each square
/// that the surveyor has not cached.
class Surveyor::Pass {
public:
    Pass(Surveyor& memory, const Level& level, const Progress& progress)
        : memory_(memory), level_(level), progress_(progress),
          lattice_(level.slip() > 0 ? level.slip() : level.pixel, extentOf(level)),
          slip_(lattice_.toSteps(level.slip())), tolerance_(lattice_.toSteps(level.tolerance) + 5),
          margin_(std::ceil(patchMargin * slip_)), lips_{lattice_.toSteps(level.playerSize()), slip_,
                                                         tolerance_} {
        const std::array settings{lattice_.stepsPerUnit, slip_, tolerance_};
        if (memory.madeFor_ != settings || memory.forms_.size() > maxRemembered ||
            memory.patches_.size() >= maxRemembered)
            memory = {};
        memory.madeFor_ = settings;
    }

    Survey run() && {
        placeSolids();
        dropDuplicates();
        coverWithSquares();
        dropRepeatedSeams(survey_, level_);
        survey_.area = (area_ - areaExcess_) / (lattice_.stepsPerUnit * lattice_.stepsPerUnit);
        return std::move(survey_);
    }

private:
    struct Solid {
        Box box;
        Index form = 0;
        Index collider = 0;
    };

    const Form& formOf(const Solid& solid) const { return memory_.forms_[solid.form]; }

    void placeSolids() {
        solids_.reserve(level_.colliders.size());
        for (Index index = 0; index < level_.colliders.size(); ++index) {
            const Collider& collider = level_.colliders[index];
            if (!collider.isSolid())
                continue;
            const Vec2 corner = lattice_.toSteps(bounds(collider.geometry).min);
            const Index form = formNumberOf(collider, corner);
            if (!memory_.forms_[form].rings.empty())
                solids_.push_back({{corner, corner + memory_.forms_[form].size}, form, index});
        }
    }

    Index formNumberOf(const Collider& collider, Vec2 corner) {
        const Geometry& geometry = collider.geometry;
        const auto packPoint = [&](Vec2 point) { pack(key_, lattice_.toSteps(point) - corner); };
        key_.assign(1, static_cast<char>(geometry.index()));
        pack(key_, collider.rounding);
        packPoint(bounds(geometry).max);
        if (const auto* rect = std::get_if<Rect>(&geometry); rect && rect->rotation != 0)
            std::ranges::for_each(corners(*rect), packPoint);
        std::ranges::for_each(verticesOf(geometry), packPoint);
        const auto [known, isNew] =
            memory_.formNumbers_.try_emplace(key_, static_cast<Index>(memory_.forms_.size()));
        if (!isNew)
            return known->second;

        Form form{ringsOf(geometry, lattice_), lattice_.toSteps(bounds(geometry).max) - corner,
                  collider.rounding * lattice_.stepsPerUnit, 0, hasArea(geometry)};
        key_.clear();
        for (Outline& ring : form.rings) {
            std::rotate(ring.begin(), std::ranges::min_element(ring, comesFirst), ring.end());
            for (Vec2& point : ring)
                pack(key_, point -= corner);
        }
        form.outline = memory_.outlineNumbers_.try_emplace(key_, known->second).first->second;
        memory_.forms_.push_back(std::move(form));
        return known->second;
    }

    bool isFill(const Solid& solid) const {
        return level_.map && isFilledCell(*level_.map, level_.sites[solid.collider]);
    }

    /// Reports and removes each solid that repeats another. This also sorts the solids into an order that is
    /// the same wherever an arrangement of them repeats.
    void dropDuplicates() {
        const auto placeOf = [&](const Solid& solid) {
            return std::tuple(solid.box.min.y, solid.box.min.x, formOf(solid).outline);
        };
        const auto isEarlier = [&](const Solid& a, const Solid& b) {
            return std::pair(placeOf(a), a.collider) < std::pair(placeOf(b), b.collider);
        };
        if (!std::ranges::is_sorted(solids_, isEarlier))
            std::ranges::sort(solids_, isEarlier);
        std::size_t kept = 0;
        for (const Solid& solid : solids_) {
            if (kept == 0 || placeOf(solid) != placeOf(solids_[kept - 1]))
                solids_[kept++] = solid;
            // A cell that is only marked as solid is no second shape, and no file has one to delete.
            else if (!isFill(solid) && !isFill(solids_[kept - 1]))
                survey_.findings.push_back({.rule = Rule::Duplicate,
                                            .shape = solid.collider,
                                            .other = solids_[kept - 1].collider,
                                            .place = lattice_.toPoint(centreOf(solid.box))});
        }
        solids_.resize(kept);
    }

    /// Splits the level into squares and surveys each. On a map, the smallest squares are centred on the
    /// corners of cells, where each sees only four tiles.
    void coverWithSquares() {
        Box all = emptyBox;
        for (const Solid& solid : solids_)
            all = merged(all, grown(solid.box, margin_ + 1));
        if (solids_.empty())
            return;
        const Vec2 cell = level_.map ? lattice_.toSteps(level_.map->cell) : Vec2{};
        const double least = std::max(2 * margin_, 1e6);
        const double pitch = std::max(cell.x, cell.y) > 0 ? std::max(cell.x, cell.y) : least;
        smallest_ = pitch * std::ceil(least / pitch);
        double side = smallest_;
        while (side < longerSide(all))
            side *= 2;
        const Vec2 shift{std::floor(cell.x / 2), std::floor(cell.y / 2)};
        const Vec2 corner =
            Vec2{std::floor((all.min.x - shift.x) / side), std::floor((all.min.y - shift.y) / side)} * side +
            shift;
        std::vector<Index> members(solids_.size());
        std::iota(members.begin(), members.end(), 0);
        // A square beside one that is too crowded can take minutes, so a first pass only checks the limit.
        split(corner, 2 * side, members, limits::crowdedSolids, [this](Vec2 at, double size, const auto&) {
            const Vec2 place = lattice_.toPoint(at + Vec2{size, size} / 2);
            throw Error(concat("more than ", limits::crowdedSolids, " solids lie together near (", place.x,
                               ", ", place.y, "), which is the limit"));
        });
        split(corner, 2 * side, members, 0, [this](Vec2 at, double size, const std::vector<Index>& inside) {
            addSquare(at, size, inside);
        });
    }

    /// Calls `visit(corner, side, members)` for each square that has more than `fewest` solids.
    template <class Visit>
    void split(Vec2 corner, double side, const std::vector<Index>& members, std::size_t fewest,
               const Visit& visit) {
        const double half = side / 2;
        std::vector<Index> inside;
        for (const Vec2 quarter : {Vec2{}, Vec2{half, 0}, Vec2{0, half}, Vec2{half, half}}) {
            const Box reach = grown({corner + quarter, corner + quarter + Vec2{half, half}}, margin_);
            bool hasSmall = false;
            inside.clear();
            for (const Index member : members) {
                const Box& box = solids_[member].box;
                if (box.min.x >= reach.max.x || box.min.y >= reach.max.y || box.max.x <= reach.min.x ||
                    box.max.y <= reach.min.y)
                    continue;
                inside.push_back(member);
                hasSmall = hasSmall || longerSide(box) < half;
            }
            if (inside.size() <= fewest)
                continue;
            // Splitting would not part solids that are all larger than the square.
            if (half > smallest_ && inside.size() > fewSolids && hasSmall)
                split(corner + quarter, half, inside, fewest, visit);
            else
                visit(corner + quarter, half, inside);
        }
    }

    void addSquare(Vec2 corner, double side, const std::vector<Index>& members) {
        key_.clear();
        pack(key_, {side, 0});
        for (const Index member : members) {
            key_.append(reinterpret_cast<const char*>(&solids_[member].form), sizeof(Index));
            pack(key_, solids_[member].box.min - corner);
        }
        auto known = memory_.patches_.find(key_);
        if (known == memory_.patches_.end()) {
            if (memory_.patches_.size() >= maxRemembered)
                memory_.patches_.clear();
            known = memory_.patches_.emplace(key_, examine(corner, side, members)).first;
        }
        // Kahan's summation, since a level can have millions of squares.
        const double added = known->second.area - areaExcess_;
        const double before = std::exchange(area_, area_ + added);
        areaExcess_ = (area_ - before) - added;
        for (Finding finding : known->second.findings) {
            finding.shape = members[finding.shape];
            finding.other = members[finding.other];
            finding.place += corner;
            addSeam(finding);
        }
        for (const Ledge& ledge : known->second.ledges)
            addLipAt({ledge.corner + corner, ledge.forward, ledge.up, members[ledge.solid]});
        if (progress_ && ++squares_ % 256 == 0)
            progress_(std::min(static_cast<double>(squares_) / static_cast<double>(solids_.size()), 1.0));
    }

    /// Adds a step or a crack to the survey. It is given with indices into `solids_` and lengths in steps,
    /// and is converted to colliders and the world's units.
    void addSeam(Finding finding) {
        finding.shape = solids_[finding.shape].collider;
        finding.other = solids_[finding.other].collider;
        finding.place = lattice_.toPoint(finding.place);
        finding.size = lattice_.toLength(finding.size);
        finding.shift = finding.shift / lattice_.stepsPerUnit;
        survey_.findings.push_back(finding);
        if (survey_.findings.size() > limits::findings)
            throw Error(
                concat("there are more than ", limits::findings, " steps and cracks, which is the limit"));
    }

    /// Adds the lip at a ledge, if it has one. A lip depends on solids as far away as the player is wide, so
    /// it is not cached with its square.
    void addLipAt(const Ledge& ledge) {
        if (!boxes_)
            boxes_.emplace(listOf(solids_, [](const Solid& solid) { return solid.box; }));
        if (boxes_->search(lips_.stripBefore(ledge), [&](Index solid) { return solid == ledge.solid; }))
            return;
        std::vector<Footing> near;
        boxes_->search(lips_.surroundingsOf(ledge), [&](Index solid) {
            const Form& form = formOf(solids_[solid]);
            near.push_back({&form.rings, solids_[solid].box.min, form.rounding, solid});
            return true;
        });
        std::ranges::sort(near, {}, &Footing::solid);
        if (const std::optional<Finding> lip = lips_.lipAt(ledge, near))
            addSeam(*lip);
    }

    Square examine(Vec2 corner, double side, const std::vector<Index>& members) const {
        const Box square{{}, {side, side}};
        const Box reach = grown(square, margin_ + slip_ + 10);
        Patch patch{lattice_, side, slip_, tolerance_};
        Rings all;
        Rings filled;
        double rounding = 0;
        for (const Index member : members) {
            const Form& form = formOf(solids_[member]);
            Patch::Solid& solid = patch.solids.emplace_back();
            const Geometry& geometry = level_.colliders[solids_[member].collider].geometry;
            solid = {&geometry, {}, emptyBox, form.rounding, uprightBoxOf(geometry).has_value()};
            for (Outline ring : form.rings) {
                for (Vec2& point : ring)
                    point += solids_[member].box.min - corner;
                if (!contains(reach, boxAround(ring)))
                    ring = clipped(std::move(ring), outlineOf(reach));
                if (ring.size() < 3)
                    continue;
                solid.box = merged(solid.box, boxAround(ring));
                if (form.hasArea)
                    filled.push_back(ring);
                all.push_back(ring);
                solid.rings.push_back(std::move(ring));
            }
            rounding = std::max({rounding, form.rounding.x, form.rounding.y});
        }
        Square found{{areaOf(unionWithin(filled, square)), {}}, {}};
        if (slip_ == 0)
            return found;
        patch.growth = std::ceil(std::min(rounding + tolerance_ / 2, slip_ / 4));
        patch.grownUnion = unionOf(all, patch.growth);
        for (const Outline& ring : unionOf(patch.grownUnion, -patch.growth))
            patch.outline.push_back(withoutShortEdges(ring, tolerance_));
        found.ledges = findLedges(patch);
        if (members.size() < 2)
            return found;
        found.findings = findSteps(patch);
        std::ranges::copy(findCracks(patch), std::back_inserter(found.findings));
        return found;
    }

    Surveyor& memory_;
    const Level& level_;
    const Progress& progress_;
    Lattice lattice_;
    double slip_; ///< `slip_`, `tolerance_` and `margin_` are in steps of the lattice.
    double tolerance_;
    double margin_;
    LipFinder lips_;
    std::optional<BoxTree> boxes_; ///< The solids' bounds, built when a ledge first needs them.
    double smallest_ = 0;          ///< The side of the smallest square, in steps.
    std::vector<Solid> solids_;
    std::string key_;
    std::size_t squares_ = 0;
    double area_ = 0;
    double areaExcess_ = 0; ///< What rounding has added to `area_`.
    Survey survey_;
};

Survey Surveyor::survey(const Level& level, const Progress& progress) {
    return Pass(*this, level, progress).run();
}

} // namespace carom
