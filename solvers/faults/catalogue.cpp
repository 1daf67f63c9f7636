#include "solvers/faults/catalogue.h"

namespace tempter {

const std::vector<Fault>& fault_catalogue() {
  static const std::vector<Fault> catalogue = [] {
    std::vector<Fault> faults;
    for (const auto chapter :
         {cut_faults, search_faults, grid_faults, sequence_faults, hazard_faults, rare_faults}) {
      for (const Fault& fault : chapter()) faults.push_back(fault);
    }
    return faults;
  }();
  return catalogue;
}

}  // namespace tempter
