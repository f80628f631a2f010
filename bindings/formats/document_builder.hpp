// Collects a document's tokens as a parser finds them. Past a limit it throws.
#ifndef BIND_DOCUMENT_BUILDER_HPP
#define BIND_DOCUMENT_BUILDER_HPP

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document.h"

class document_builder : public parsed_document {
  public:
    // Calls `parse` with a new builder. What that throws is the document's failure.
    template <typename Parse> static parsed_document *build(Parse parse) noexcept try {
        auto builder = std::make_unique<document_builder>();
        try {
            parse(*builder);
        } catch (const std::runtime_error &error) {
            builder->cause = error.what();
            builder->failure = builder->cause.c_str();
        }
        builder->tokens = builder->token_list.data();
        builder->text = builder->characters.data();
        return builder.release();
    } catch (const std::bad_alloc &) {
        return nullptr;
    }

    void open_table() {
        require(open_tables.size() < DOCUMENT_MAX_DEPTH, DOCUMENT_MAX_DEPTH, "levels of nesting");
        require(++table_count <= DOCUMENT_MAX_TABLES, DOCUMENT_MAX_TABLES, "objects and lists");
        add_value(TOKEN_TABLE).fields = 0;
        open_tables.push_back(token_list.size() - 1);
    }

    void close_table() {
        open_tables.pop_back();
    }

    void add_key(std::string_view key) {
        token_list[open_tables.back()].fields++;
        keep(add_token(TOKEN_KEY), key);
    }

    void add_text(std::string_view value) {
        keep(add_value(TOKEN_TEXT), value);
    }

    document_token &add_value(token_kind kind) {
        if (!open_tables.empty()) {
            token_list[open_tables.back()].size++;
        }
        return add_token(kind);
    }

  private:
    std::vector<document_token> token_list;
    std::vector<size_t> open_tables;
    std::string characters, cause;
    int table_count = 0;

    static void require(bool holds, int limit, const char *what) {
        if (!holds) {
            throw std::runtime_error("it has over " + std::to_string(limit) + " " + what);
        }
    }

    document_token &add_token(token_kind kind) {
        require(token_list.size() < DOCUMENT_MAX_TOKENS, DOCUMENT_MAX_TOKENS, "values");
        document_token &token = token_list.emplace_back();
        token.kind = kind;
        return token;
    }

    void keep(document_token &token, std::string_view value) {
        token.start = characters.size();
        token.size = static_cast<uint32_t>(value.size());
        characters += value;
    }
};

#endif
