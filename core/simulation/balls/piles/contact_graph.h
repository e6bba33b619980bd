#pragma once

#include "geometry/basics.h"

#include <array>
#include <bit>
#include <optional>

namespace carom::balls {

/// Eight contacts that have no ball in common, so that they can be worked on at once. Lengths are in units of
/// Scales::radius, and speeds in units of the slow speed. An impulse is given as the speed by which it opens
/// its contact. So single precision serves for any units and masses.
struct alignas(32) ContactBatch {
    /// The target of a contact that the solver is to leave alone.
    static constexpr float noTarget = -1e30F;
    static constexpr std::size_t size = 8;
    using Lanes = std::array<float, size>;

    // What the solver reads and writes.
    std::array<Index, size> a{}; ///< Slots, like the next.
    std::array<Index, size> b{};
    Lanes normalX{}; ///< From b to a.
    Lanes normalY{};
    Lanes share{};  ///< a's part in a change of the opening speed. The rest is b's.
    Lanes weight{}; ///< In the solver's measure of its progress.
    Lanes target{}; ///< The least by which the opening speed must grow.
    Lanes impulse{};
    Lanes direction{};

    // What is measured before a solve.
    Lanes gap{};
    Lanes approach{};

    // What lasts from tick to tick.
    Lanes reach{};  ///< The sum of the radii.
    Lanes radius{}; ///< The smaller one.
    Lanes massShare{};
    Lanes mass{};
    Lanes warmStart{};
};

/// Contacts between slots, coloured so that no slot has two of one colour. Each colour is packed into
/// batches.
class ContactGraph {
public:
    /// The first slots are no balls. They stand for walls and fill the unused lanes. With only one, each
    /// batch would wait for the batch before it to store that slot's velocity.
    static constexpr Index firstBall = 16;
    using Colour = Index;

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
    /// Nothing if the two have no colour left.
    std::optional<Colour> add(const Contact& contact);
    void remove(Index slot, Colour colour);
    Contact at(Index slot, Colour colour) const { return contactAt(colour, nodes_[slot].places[colour]); }
    Lane laneOf(Index slot, Colour colour) { return laneAt(colour, nodes_[slot].places[colour]); }
    bool hasContacts(Index slot) const { return nodes_[slot].colours != 0; }
    std::size_t size() const { return size_; }
    std::size_t bytes() const {
        return nodes_.size() * sizeof(Node) +
               (size_ / ContactBatch::size + colours_.size()) * sizeof(ContactBatch);
    }

    /// `visit(colour)` may remove that contact.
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
        Index count = 0; ///< Of the lanes in use, which are the first.
    };
    std::span<Batches> colours() { return colours_; }

private:
    static constexpr Colour maxColours = 31;
    struct Node {
        std::uint32_t colours = 0;              ///< One bit for each that it has.
        std::array<Index, maxColours> places{}; ///< Of its contact among those of each colour.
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
