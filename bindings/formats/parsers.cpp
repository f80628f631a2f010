// Documents from nlohmann's JSON parser and from expat.
#include <expat.h>

#include <exception>
#include <nlohmann/json.hpp>

#include "formats/document_builder.hpp"

using nlohmann::json;

namespace {

constexpr const char *CUT_OFF = "it ends early; the file is cut off";

// The calls that json::sax_parse makes.
struct json_handler {
    document_builder &builder;
    size_t file_size;

    bool null() {
        builder.add_value(TOKEN_NULL);
        return true;
    }
    bool boolean(bool value) {
        builder.add_value(value ? TOKEN_TRUE : TOKEN_FALSE);
        return true;
    }
    bool number(double value) {
        builder.add_value(TOKEN_NUMBER).number = value;
        return true;
    }
    bool number_integer(int64_t value) {
        return number(static_cast<double>(value));
    }
    bool number_unsigned(uint64_t value) {
        return number(static_cast<double>(value));
    }
    bool number_float(double value, const std::string & /*written*/) {
        return number(value);
    }
    bool string(const std::string &value) {
        builder.add_text(value);
        return true;
    }
    bool key(const std::string &name) {
        builder.add_key(name);
        return true;
    }
    bool start_object(size_t /*size*/) {
        builder.open_table();
        return true;
    }
    bool end_object() {
        builder.close_table();
        return true;
    }
    bool start_array(size_t size) {
        return start_object(size);
    }
    bool end_array() {
        return end_object();
    }
    static bool binary(const json::binary_t & /*value*/) {
        return false;
    }

    // Of the parser's "[code] reason; last read: bytes", the bytes may not be text.
    bool parse_error(size_t at, const std::string & /*token*/, const json::exception &error) const {
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find(' ') + 1, 200);
        throw std::runtime_error("this is not valid JSON: " + (at > file_size ? CUT_OFF : cause));
    }
};

struct xml_handler {
    document_builder &builder;
    XML_Parser parser;
    std::string text;
    bool is_leaf = false; // whether the open element has no children so far
    std::exception_ptr failure;

    void start_element(const char *tag, const char **attributes) {
        builder.open_table();
        builder.add_key("tag");
        builder.add_text(tag);
        builder.add_key("attributes");
        builder.open_table();
        for (; *attributes; attributes += 2) {
            builder.add_key(attributes[0]);
            builder.add_text(attributes[1]);
        }
        builder.close_table();
        text.clear();
        is_leaf = true;
    }

    void end_element(const char * /*tag*/) {
        if (is_leaf) {
            builder.add_key("text");
            builder.add_text(text);
        }
        builder.close_table();
        is_leaf = false;
    }

    void add_characters(const char *start, int size) {
        if (is_leaf) {
            text.append(start, size);
        }
    }

    // Entities and default attributes, by which a small file can grow huge, are declared there.
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static)
    void start_doctype(const char * /*name*/, const char * /*system_id*/,
                       const char * /*public_id*/, int has_declarations) {
        if (has_declarations) {
            throw std::runtime_error("its DOCTYPE declares entities or the like, as no map does");
        }
    }

    // Expat is C, so no exception may pass through it.
    template <auto method, typename... Arguments>
    static void call(void *user, Arguments... arguments) {
        auto &handler = *static_cast<xml_handler *>(user);
        try {
            if (!handler.failure) {
                (handler.*method)(arguments...);
            }
        } catch (...) {
            handler.failure = std::current_exception();
            XML_StopParser(handler.parser, XML_FALSE);
        }
    }
};

[[noreturn]] void throw_xml_error(XML_Parser parser) {
    const XML_Error code = XML_GetErrorCode(parser);
    const bool is_cut_off = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    const std::string line = std::to_string(XML_GetCurrentLineNumber(parser));
    throw std::runtime_error("this is not valid XML: at line " + line + ", " +
                             (is_cut_off ? CUT_OFF : XML_ErrorString(code)));
}

void parse_xml(document_builder &builder, const char *bytes, size_t size) {
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> owner(
        XML_ParserCreate(nullptr), XML_ParserFree);
    XML_Parser parser = owner.get();
    if (!parser) {
        throw std::bad_alloc();
    }
    xml_handler handler{builder, parser};
    XML_SetUserData(parser, &handler);
    XML_SetStartElementHandler(parser, xml_handler::call<&xml_handler::start_element>);
    XML_SetEndElementHandler(parser, xml_handler::call<&xml_handler::end_element>);
    XML_SetCharacterDataHandler(parser, xml_handler::call<&xml_handler::add_characters>);
    XML_SetStartDoctypeDeclHandler(parser, xml_handler::call<&xml_handler::start_doctype>);
    const XML_Status status = XML_Parse(parser, bytes, static_cast<int>(size), XML_TRUE);
    if (handler.failure) {
        std::rethrow_exception(handler.failure);
    }
    if (status != XML_STATUS_OK) {
        throw_xml_error(parser);
    }
}

} // namespace

parsed_document *document_from_json(const char *bytes, size_t size) {
    return document_builder::build([&](document_builder &builder) {
        json_handler handler{builder, size};
        const bool is_strict = true;
        const bool ignores_comments = true;
        json::sax_parse(bytes, bytes + size, &handler, json::input_format_t::json, is_strict,
                        ignores_comments);
    });
}

parsed_document *document_from_xml(const char *bytes, size_t size) {
    return document_builder::build([&](auto &builder) { parse_xml(builder, bytes, size); });
}

void document_free(parsed_document *document) {
    delete static_cast<document_builder *>(document);
}
