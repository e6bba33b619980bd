#pragma once

#include "geometry/basics.h"

#include <array>
#include <bit>
#include <optional>

namespace carom::balls {

/// Eight contacts that have no ball in common, so that they can be worked on at once, one in each SIMD lane.
/// Lengths are in units of Scales::radius, and speeds in units of the slow speed. An impulse is given as the
/// speed by which it opens its contact. So single precision serves for any units and masses.
struct alignas(32) ContactBatch {
    /// The target of a contact that the solver is to leave alone.
    static constexpr float noTarget = -1e30F;
    static constexpr std::size_t size = 8;
    using Lanes = std::array<float, size>;

    // What the solver reads and writes.
    std::array<Index, size> a{}; ///< The slot of the first ball.
    std::array<Index, size> b{}; ///< The slot of the second ball, or a dummy slot for a wall.
    Lanes normalX{};             ///< From b to a.
    Lanes normalY{};
    Lanes share{};  ///< a's part in a change of the opening speed. The rest is b's.
    Lanes weight{}; ///< The contact's weight in Sweep::gain.
    Lanes target{}; ///< The least by which the opening speed must grow.
    Lanes impulse{};
    Lanes direction{}; ///< The last change of the impulse, for the momentum in balls/sweeps.h.

    // What is measured before a solve.
    Lanes gap{};
    Lanes approach{};

    // What lasts from tick to tick.
    Lanes reach{};     ///< The sum of the radii.
    Lanes radius{};    ///< The smaller of the two radii.
    Lanes massShare{}; ///< `share` by the true masses. Position correction uses equal ones.
    Lanes mass{};      ///< The effective mass, in units of Pile::unitMass.
    Lanes warmStart{}; ///< The impulse of the last tick.
};

/// Contacts between slots, coloured so that no slot has two of one colour. Each colour is packed into
/// batches.
class ContactGraph {
public:
    /// The slots before this are dummies, which stand for walls and fill the unused lanes. With only one
    /// dummy, each batch would wait for the batch before it to store that slot's velocity.
    static constexpr Index firstBall = 16;
    using Colour = Index;

    /// The part of a lane that lasts from tick to tick. ContactBatch explains the fields.
    struct Contact {
        Index a = 0;
        Index b = 0; ///< Under `firstBall` for a wall.
        float reach = 0;
        float radius = 1;
        float massShare = 1;
        float mass = 0;
        float warmStart = 0;
    };
    struct Lane {
        ContactBatch& batch;
        std::size_t index;
    };

    void reserveSlots(std::size_t count) { nodes_.resize(count); }
    /// Adds a contact in the lowest colour that neither slot has, and returns that. Returns nothing if there
    /// is no colour left.
    std::optional<Colour> add(const Contact& contact);
    /// Removes a slot's contact of this colour. The colour's last contact moves into its lane.
    void remove(Index slot, Colour colour);
    Contact at(Index slot, Colour colour) const { return contactAt(colour, nodes_[slot].places[colour]); }
    Lane laneOf(Index slot, Colour colour) { return laneAt(colour, nodes_[slot].places[colour]); }
    bool hasContacts(Index slot) const { return nodes_[slot].colours != 0; }
    std::size_t size() const { return size_; }
    std::size_t bytes() const {
        return nodes_.size() * sizeof(Node) +
               (size_ / ContactBatch::size + colours_.size()) * sizeof(ContactBatch);
    }

    /// Calls `visit(colour)` for each of a slot's contacts. `visit` may remove that contact.
    template <class Visit>
    void forEachColourOf(Index slot, Visit visit) const {
        for (std::uint32_t left = nodes_[slot].colours; left != 0; left &= left - 1)
            visit(static_cast<Colour>(std::countr_zero(left)));
    }

    template <class Visit>
    void forEachBatch(Visit visit) {
        for (Batches& colour : colours_)
            for (ContactBatch& batch : colour.batches)
                visit(batch);
    }

    struct Batches {
        std::vector<ContactBatch> batches;
        Index count = 0; ///< The number of lanes in use. They come before the unused ones.
    };
    std::span<Batches> colours() { return colours_; }

private:
    static constexpr Colour maxColours = 31;
    struct Node {
        std::uint32_t colours = 0; ///< One bit for each colour in which the slot has a contact.
        /// By colour: the index of the slot's contact among that colour's lanes.
        std::array<Index, maxColours> places{};
    };

    Lane laneAt(Colour colour, Index place) {
        return {colours_[colour].batches[place / ContactBatch::size], place % ContactBatch::size};
    }
    Contact contactAt(Colour colour, Index place) const;
    void put(Colour colour, Index place, const Contact& contact);

    std::vector<Batches> colours_;
    std::vector<Node> nodes_;
    std::size_t size_ = 0;
};

} // namespace carom::balls
