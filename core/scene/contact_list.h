#pragma once

#include <carom/contacts.h>

#include <array>

namespace carom {

/// Collects contacts up to a cap. When it is full, an overlap takes the place of a gap, and either that of a
/// touch.
class ContactList {
public:
    /// A search gives up once it has left out `mostLeftOut` pairs, which bounds the time that a crowd takes.
    ContactList(std::size_t mostListed, std::size_t mostLeftOut)
        : mostListed_(mostListed), mostLeftOut_(mostLeftOut) {}

    void add(const Contact& contact);
    /// For a pair that a filter turned down.
    void passOver();
    /// Whether there is any use in offering more.
    bool isOpen() const { return open_; }
    void expect(std::size_t count);
    /// After a search: cuts the list to its cap, and puts it in order.
    void settle();

    /// Takes out the pairs of the shapes that are marked.
    void erase(const std::vector<bool>& marked);
    void clear();

    const Contacts& contacts() const { return contacts_; }
    Contacts take() && { return std::move(contacts_); }

private:
    /// 0 for overlaps, 1 for gaps and 2 for touches.
    static std::size_t rankOf(Relation relation);
    void leaveOut(Relation relation);
    void cut();

    std::size_t mostListed_;
    std::size_t mostLeftOut_;
    Contacts contacts_;
    std::array<std::size_t, 3> counts_{}; ///< Of the listed pairs, by rank.
    std::size_t inOrder_ = 0;             ///< How many pairs at the front are known to be.
    std::size_t leftOut_ = 0;
    bool open_ = true;
};

} // namespace carom
