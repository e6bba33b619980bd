// Lint's findings as annotations of a step in GitHub Actions.

#include "cli/github_printer.h"
#include "cli/terminal.h"

#include <QByteArray>

namespace carom::cli {
namespace {

constexpr std::size_t mostAnnotations = 10; ///< GitHub drops the further errors of a step.

class AnnotationPrinter final : public GithubPrinter {
public:
    void add(const LintReport& report) override {
        log(summaryOf(report));
        GithubPrinter::add(report);
    }
    void addError(const Path& file, const std::string& message) override {
        errors_.push_back(errorAt(pathInRepository(file), 1, "not checked", message));
    }
    void addRemark(Severity severity, const std::string& message) override {
        if (severity == Severity::Error)
            errors_.push_back({"", message, message});
        else
            print(concat("::warning::", escaped(message, "%"), "\n"));
    }

    void finish(const std::string& verdict) override {
        for (const Row& row : rows)
            errors_.push_back(
                errorAt(row.path, row.line, nameOf(row.rule), row.message() + " " + row.advice));
        const std::size_t shown = errors_.size() > mostAnnotations ? mostAnnotations - 1 : errors_.size();
        for (const Annotation& error : std::span(errors_).first(shown))
            print(concat("::error", error.properties, "::", escaped(error.message, "%"), "\n"));
        if (shown < errors_.size())
            print(concat("::error title=more findings::", errors_.size() - shown,
                         " more are in the log of this step, since GitHub shows only ten.\n"));
        for (const Annotation& error : std::span(errors_).subspan(shown))
            log(error.forLog);
        print(verdict + "\n");
    }

private:
    struct Annotation {
        std::string properties;
        std::string message;
        std::string forLog;
    };

    static std::string escaped(std::string_view text, std::string_view special) {
        std::string result;
        for (const char c : printable(text))
            result += special.find(c) == std::string_view::npos
                          ? std::string(1, c)
                          : QByteArray(1, c).toPercentEncoding().toStdString();
        return result;
    }

    /// Prints a plain line to the log. GitHub's runner takes a line for a command if it begins with "::", or
    /// has "##[" anywhere, so both are avoided.
    static void log(const std::string& text) {
        print("- " + QByteArray::fromStdString(printable(text)).replace("##[", "## [").toStdString() + "\n");
    }

    static Annotation errorAt(const std::string& path, std::size_t line, std::string_view title,
                              const std::string& message) {
        return {concat(" file=", escaped(path, "%:,"), ",line=", line, ",title=", title), message,
                concat(path, ":", line, ": ", title, ": ", message)};
    }

    std::vector<Annotation> errors_;
};

} // namespace

std::unique_ptr<LintPrinter> makeAnnotationPrinter() {
    return std::make_unique<AnnotationPrinter>();
}

} // namespace carom::cli
