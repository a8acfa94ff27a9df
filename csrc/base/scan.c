#include "base/scan.h"

#include "base/grid.h"

static bool is_blank(uint8_t character) {
  return character == ' ' || character == '\t';
}

static bool is_line_end(uint8_t character) {
  return character == '\n' || character == '\r';
}

static bool is_digit(uint8_t character) {
  return character >= '0' && character <= '9';
}

static void skip_blanks(FarmScanner *scanner) {
  while (is_blank(*scanner->at)) scanner->at++;
}

bool farm_scan_next_line(FarmScanner *scanner) {
  while (is_blank(*scanner->at) || is_line_end(*scanner->at)) scanner->at++;
  return scanner->at < scanner->end;
}

bool farm_scan_line_end(FarmScanner *scanner) {
  skip_blanks(scanner);
  return scanner->at == scanner->end || is_line_end(*scanner->at);
}

bool farm_scan_separator(FarmScanner *scanner) {
  const uint8_t *start = scanner->at;
  skip_blanks(scanner);
  if (*scanner->at == ',') scanner->at++;
  skip_blanks(scanner);
  return scanner->at > start;
}

bool farm_scan_number(FarmScanner *scanner, int64_t *number) {
  bool negative = *scanner->at == '-';
  const uint8_t *at = scanner->at + negative;
  if (!is_digit(*at)) return false;
  int64_t magnitude = 0;
  for (; is_digit(*at); at++) {
    magnitude = magnitude * 10 + (*at - '0');
    if (magnitude > FARM_MAX_NUMBER) return false;
  }
  *number = negative ? -magnitude : magnitude;
  scanner->at = at;
  return true;
}

bool farm_scan_name(FarmScanner *scanner) {
  if (!farm_letter_code(*scanner->at)) return false;
  while (farm_letter_code(*scanner->at) || is_digit(*scanner->at)) scanner->at++;
  return true;
}

size_t farm_scan_cells(FarmScanner *scanner, const bool is_cell[256], size_t most) {
  const uint8_t *at = scanner->at;
  size_t count = 0;
  most = farm_min(most, (size_t)(scanner->end - at));
  while (count < most && is_cell[at[count]]) count++;
  scanner->at += count;
  return count;
}
