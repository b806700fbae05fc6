package source

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxUnmarshalled bounds the objects and nulls in a text, each of which may become a large struct.
const maxUnmarshalled = 2_000_000

// UnmarshalJSON reads all of a tidied text into a struct, for another program's file of which only some fields matter.
func UnmarshalJSON[T any](text Span, into *T) error {
	if bytes.Count(text.Text, []byte("{"))+bytes.Count(text.Text, []byte("null")) > maxUnmarshalled {
		return text.Limitf("the file is past the limit of 2,000,000 JSON objects; split it")
	}
	j := NewJSON(text)
	err := json.UnmarshalDecode(j.decoder, into, jsontext.AllowDuplicateNames(true))
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		return text.From(min(int(e.ByteOffset), text.Len())).Errorf("the value of %s is of the wrong type; save the file again in its editor", Quote(e.JSONPointer.LastToken()))
	} else if err != nil {
		return j.syntaxError(err)
	}
	return nil
}
