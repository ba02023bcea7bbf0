// The hybrid of local condensations has two forms, in hybrid/. This chooses between them.
#include "cluster/hybrid/forms.hpp"

namespace coppice {
namespace {

class Hybrid final : public Algorithm {
public:
  explicit Hybrid(Dataset& dataset)
      : published_(hybrid::make_published(dataset)), robust_(hybrid::make_robust(dataset)) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    return form(parameters).cluster(parameters, run);
  }
  Trace trace(const Result& result, Run& run) override {
    return form(result.resolved).trace(result, run);
  }
  std::vector<Curve> curves(const Result& result, Run& run) override {
    return form(result.resolved).curves(result, run);
  }

private:
  /// Giving one of the article's parameters asks for the article's form.
  Algorithm& form(const Parameters& parameters) {
    const bool implied = parameters.contains("radiusFactor") || parameters.contains("prune") ||
                         parameters.contains("tolerance");
    const bool published = given<bool>(parameters, "published").value_or(implied);
    if (published ? parameters.contains("detail") : implied) {
      throw Refusal("invalid-option", published);
    }
    return published ? *published_ : *robust_;
  }

  std::unique_ptr<Algorithm> published_;
  std::unique_ptr<Algorithm> robust_;
};

} // namespace

std::unique_ptr<Algorithm> make_hybrid(Dataset& dataset) {
  return std::make_unique<Hybrid>(dataset);
}

} // namespace coppice
