#include "findings/finding.h"

// Declares a rule that another file of this folder defines, and gives its address.
#define CAROM_RULE(name)                                                                                     \
    [] {                                                                                                     \
        extern const Rule name;                                                                              \
        return &(name);                                                                                      \
    }()

namespace carom {

std::vector<Finding> applyRules(Index shape, const RuleInput& input) {
    static const std::array rules{
        CAROM_RULE(crossingRule),
        CAROM_RULE(outsideRule),
        CAROM_RULE(zeroSizeRule),
        CAROM_RULE(selfCrossingRule),
    };
    std::vector<Finding> findings;
    for (const Rule* rule : rules)
        if (const std::optional<Vec2> place = rule->check(input))
            findings.push_back({rule, rule->name, *place, shape});
    return findings;
}

} // namespace carom
