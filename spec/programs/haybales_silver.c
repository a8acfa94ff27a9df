#include "bales.h"

static int count;
static int64_t best = INT64_MAX;

static bool on_road(int bale) {
  return bale >= 0 && bale < count;
}

static void enlarge(int first, int outward) {
  for (int bale = first, partner = first - outward; on_road(bale); bale += outward) {
    if (mistake("every-pair")) steps(labs(partner - first));
    int64_t run = 0;
    for (; on_road(partner); partner -= outward) {
      run = llabs(bales[bale].position - bales[partner].position);
      if (!breaks(bales[partner].size, run) || mistake("partner-never-breaks")) break;
      if (mistake("partner-is-the-neighbour")) return;
    }
    if (!on_road(partner)) return;
    int64_t hay = run - bales[bale].size + mistake("one-more-than-the-run");
    bool outermost = !on_road(bale + outward);
    if (hay < best && (outermost || !mistake("outermost-only"))) best = hay;
    if (mistake("neighbours-only")) return;
  }
}

int main(int argc, char **argv) {
  begin(argc, argv);
  count = (int)number();
  int64_t start = number();
  read_bales(count);
  int right = 0;
  while (right < count && bales[right].position < start) right++;
  if (mistake("always-inside-on-the-left") && right == 0) right = 1;
  if (mistake("always-inside-on-the-right") && right == count) right--;
  if (!mistake("right-side-only")) enlarge(right - 1, -1);
  if (!mistake("left-side-only") && !(mistake("first-side-wins") && best < INT64_MAX))
    enlarge(right, 1);
  if (best < 0 && !mistake("negative-hay")) best = 0;
  if (best >= (mistake("infinity-too-small") ? 999999998 : INT64_MAX))
    best = mistake("zero-for-never") ? 0 : -1;
  return answer(best, mistake("16-bits"), false, mistake("float"), false);
}
