package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import org.jspecify.annotations.Nullable;

/**
 * Reads Riak's frames a field at a time, so that a frame of many large values is never held whole.
 * Damaged or cut input is an {@link IOException}, after which the reader is unusable.
 */
final class FrameReader {
  /** Reads the fields of one message, to its end. */
  interface MessageDecoder<T> {
    T decode(FrameReader message) throws IOException;
  }

  private static final int ERROR_CODE = 0;
  private static final int BUFFER_BYTES = 32 << 10;

  private final CodedInputStream input;
  private int tag;

  FrameReader(InputStream stream) {
    input = CodedInputStream.newInstance(stream, BUFFER_BYTES);
  }

  /**
   * Decodes the next frame, which must have this code.
   *
   * @throws RiakError if Riak sent an error in its place
   */
  <T> T frame(int expectedCode, MessageDecoder<T> decoder) throws IOException {
    input.resetSizeCounter();
    if (input.isAtEnd()) {
      throw new EOFException("the connection ended before the answer was complete");
    }
    int length = Bytes.intAt(input.readRawBytes(Integer.BYTES), 0);
    int code = length > 0 ? Byte.toUnsignedInt(input.readRawByte()) : -1;
    if (code == ERROR_CODE) {
      throw new RiakError(within(length - 1, FrameReader::errorText));
    }
    if (code != expectedCode) {
      throw new ProtocolException("the answer is not Riak's: is this the protocol buffers port?");
    }
    return within(length - 1, decoder);
  }

  /** Moves to the next field of the current message, whose value must then be read or skipped. */
  boolean nextField() throws IOException {
    tag = input.readTag();
    return tag != 0;
  }

  int field() {
    return WireFormat.getTagFieldNumber(tag);
  }

  long number() throws IOException {
    expect(WireFormat.WIRETYPE_VARINT);
    return Integer.toUnsignedLong(input.readUInt32());
  }

  boolean flag() throws IOException {
    return number() != 0;
  }

  ByteString bytes() throws IOException {
    byte[] bytes = bytesUnlessTooLarge();
    if (bytes == null) {
      throw damaged();
    }
    return UnsafeByteOperations.unsafeWrap(bytes);
  }

  /** Skips, without keeping them, bytes past the size limit of an entry. */
  byte @Nullable [] bytesUnlessTooLarge() throws IOException {
    int length = length();
    if (length > Limits.ENTRY_BYTES) {
      input.skipRawBytes(length);
      return null;
    }
    return input.readRawBytes(length);
  }

  <T> T message(MessageDecoder<T> decoder) throws IOException {
    return within(length(), decoder);
  }

  void skip() throws IOException {
    // Riak's messages have no groups, and skipping one would recurse.
    int wireType = WireFormat.getTagWireType(tag);
    if (wireType == WireFormat.WIRETYPE_START_GROUP || wireType == WireFormat.WIRETYPE_END_GROUP) {
      throw damaged();
    }
    input.skipField(tag);
  }

  /** A decoder for a message whose fields do not matter. */
  boolean skipAll() throws IOException {
    while (nextField()) {
      skip();
    }
    return true;
  }

  static ProtocolException damaged() {
    return new ProtocolException("the answer is damaged");
  }

  private String errorText() throws IOException {
    String text = "";
    while (nextField()) {
      if (field() == 1) {
        text = bytes().toStringUtf8();
      } else {
        skip();
      }
    }
    return text;
  }

  private <T> T within(int length, MessageDecoder<T> decoder) throws IOException {
    int outerLimit = input.pushLimit(length);
    T result = decoder.decode(this);
    // To the library, a stream that ends between two fields looks like the end of the message.
    if (input.getBytesUntilLimit() != 0) {
      throw new EOFException("the connection ended in the middle of an answer");
    }
    input.popLimit(outerLimit);
    return result;
  }

  private int length() throws IOException {
    expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    int length = input.readRawVarint32();
    if (length < 0 || length > input.getBytesUntilLimit()) {
      throw damaged();
    }
    return length;
  }

  private void expect(int wireType) throws ProtocolException {
    if (WireFormat.getTagWireType(tag) != wireType) {
      throw damaged();
    }
  }
}
