#include "simulation/balls/piles/contact_graph.h"

namespace carom::balls {
namespace {

/// Fills the lanes that have no contact. Its gap is so wide that no solve or search takes notice of it.
constexpr ContactGraph::Contact unusedLane{.reach = -1e20F};

} // namespace

ContactGraph::Contact ContactGraph::contactAt(Colour colour, Index place) const {
    const ContactBatch& batch = colours_[colour].batches[place / ContactBatch::size];
    const std::size_t i = place % ContactBatch::size;
    return {batch.a[i],         batch.b[i],    batch.reach[i],    batch.radius[i],
            batch.massShare[i], batch.mass[i], batch.warmStart[i]};
}

/// Writes a contact into a lane. A wall or an unused lane gets a dummy slot that varies from batch to batch.
void ContactGraph::put(Colour colour, Index place, const Contact& contact) {
    const auto [batch, i] = laneAt(colour, place);
    const Index spare = (place / ContactBatch::size + colour) % firstBall;
    batch.a[i] = contact.a < firstBall ? spare : contact.a;
    batch.b[i] = contact.b < firstBall ? spare : contact.b;
    batch.reach[i] = contact.reach;
    batch.radius[i] = contact.radius;
    batch.massShare[i] = contact.massShare;
    batch.mass[i] = contact.mass;
    batch.warmStart[i] = contact.warmStart;
    batch.target[i] = ContactBatch::noTarget;
    nodes_[contact.a].places[colour] = nodes_[contact.b].places[colour] = place;
}

std::optional<ContactGraph::Colour> ContactGraph::add(const Contact& contact) {
    assert(contact.a >= firstBall && contact.a != contact.b);
    assert(contact.a < nodes_.size() && contact.b < nodes_.size());
    assert(contact.massShare >= 0 && contact.massShare <= 1);
    const auto colour =
        static_cast<Colour>(std::countr_one(nodes_[contact.a].colours | nodes_[contact.b].colours));
    if (colour >= maxColours)
        return std::nullopt;
    assert(colour <= colours_.size());
    if (colour == colours_.size())
        colours_.emplace_back();
    const Index place = colours_[colour].count++;
    if (place % ContactBatch::size == 0) {
        colours_[colour].batches.emplace_back();
        for (Index lane = 1; lane < ContactBatch::size; ++lane)
            put(colour, place + lane, unusedLane);
    }
    put(colour, place, contact);
    assert(std::ranges::count(laneAt(colour, place).batch.a, contact.a) +
               std::ranges::count(laneAt(colour, place).batch.b, contact.a) ==
           1);
    assert(contact.b < firstBall || std::ranges::count(laneAt(colour, place).batch.a, contact.b) +
                                            std::ranges::count(laneAt(colour, place).batch.b, contact.b) ==
                                        1);
    nodes_[contact.a].colours |= 1U << colour;
    if (contact.b >= firstBall)
        nodes_[contact.b].colours |= 1U << colour;
    ++size_;
    return colour;
}

void ContactGraph::remove(Index slot, Colour colour) {
    assert(slot >= firstBall && (nodes_[slot].colours >> colour & 1U) != 0);
    const Index place = nodes_[slot].places[colour];
    const Contact contact = contactAt(colour, place);
    assert(place < colours_[colour].count && (contact.a == slot || contact.b == slot));
    for (const Index end : {contact.a, contact.b})
        nodes_[end].colours &= ~(1U << colour);
    const Index last = --colours_[colour].count;
    put(colour, place, contactAt(colour, last));
    put(colour, last, unusedLane);
    if (last % ContactBatch::size == 0)
        colours_[colour].batches.pop_back();
    --size_;
}

} // namespace carom::balls
