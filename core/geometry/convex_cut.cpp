// A sweep from left to right. Between two neighbouring vertex columns the inside is a stack of
// trapezoids; each extends the piece to its left where the result stays convex. Unlike ear clipping
// this does not mind keyholes, spikes or outlines that touch themselves.

#include "geometry/convex_cut.h"

#include "geometry/outline.h"

namespace carom {
namespace {

struct Edge {
    Vec2 left;
    Vec2 right;

    Vec2 at(double x) const {
        return x == right.x ? right
                            : Vec2{x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)};
    }
    Vec2 run() const { return right - left; }
};

struct GrowingPiece {
    std::vector<Vec2> top; ///< Left to right, without the right end; `bottom` likewise.
    std::vector<Vec2> bottom;
    const Edge* topEdge = nullptr;
    const Edge* bottomEdge = nullptr;
};

bool canGoOn(const GrowingPiece& piece, const Edge* top, const Edge* bottom, double x) {
    return piece.topEdge && piece.topEdge->at(x) == top->at(x) && piece.bottomEdge->at(x) == bottom->at(x) &&
           top->at(x) != bottom->at(x) && cross(piece.topEdge->run(), top->run()) >= 0 &&
           cross(piece.bottomEdge->run(), bottom->run()) <= 0;
}

void goOn(GrowingPiece& piece, const Edge* top, const Edge* bottom, double x) {
    if (piece.topEdge != top)
        piece.top.push_back(top->at(x));
    if (piece.bottomEdge != bottom)
        piece.bottom.push_back(bottom->at(x));
    piece.topEdge = top;
    piece.bottomEdge = bottom;
}

std::vector<Vec2> finished(const GrowingPiece& piece, double x) {
    std::vector<Vec2> points = piece.top;
    points.push_back(piece.topEdge->at(x));
    points.push_back(piece.bottomEdge->at(x));
    points.insert(points.end(), piece.bottom.rbegin(), piece.bottom.rend());
    return simplified(points, true);
}

} // namespace

std::vector<std::vector<Vec2>> cutIntoConvex(std::span<const Vec2> outline) {
    std::vector<Edge> edges;
    std::vector<double> columns;
    forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
        columns.push_back(from.x);
        if (from.x != to.x)
            edges.push_back(from.x < to.x ? Edge{from, to} : Edge{to, from});
    });
    std::stable_sort(edges.begin(), edges.end(),
                     [](const Edge& a, const Edge& b) { return a.left.x < b.left.x; });
    std::sort(columns.begin(), columns.end());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());

    std::vector<std::vector<Vec2>> pieces;
    std::vector<GrowingPiece> open;
    std::vector<const Edge*> active;
    auto next = edges.begin();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const double x = columns[column];
        std::erase_if(active, [&](const Edge* edge) { return edge->right.x <= x; });
        for (; next != edges.end() && next->left.x <= x; ++next)
            active.push_back(&*next);
        const double nextX = columns[std::min(column + 1, columns.size() - 1)];
        std::stable_sort(active.begin(), active.end(), [&](const Edge* a, const Edge* b) {
            return a->at(x).y + a->at(nextX).y < b->at(x).y + b->at(nextX).y;
        });

        std::vector<GrowingPiece> stillOpen;
        auto left = open.begin();
        for (std::size_t i = 0; i + 1 < active.size(); i += 2) {
            while (left != open.end() && (!left->topEdge || left->topEdge->at(x).y < active[i]->at(x).y))
                ++left;
            GrowingPiece piece;
            if (left != open.end() && canGoOn(*left, active[i], active[i + 1], x))
                std::swap(piece, *left);
            goOn(piece, active[i], active[i + 1], x);
            stillOpen.push_back(std::move(piece));
        }
        for (const GrowingPiece& piece : open)
            if (piece.topEdge)
                pieces.push_back(finished(piece, x));
        open = std::move(stillOpen);
    }
    return pieces;
}

} // namespace carom
