import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

export const RPC_CODES = {
  invalidArgument: 3,
  permissionDenied: 7,
  resourceExhausted: 8,
  unimplemented: 12,
  unavailable: 14,
  unauthenticated: 16,
};

/** A `google.rpc.Status`, which is how OTLP refuses over both HTTP and gRPC. */
export type RpcStatus = { code: number; message: string; retrySeconds?: number };

export function encodeStatus({ code, message, retrySeconds }: RpcStatus): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter().tag(1, WireType.Varint).int32(code);
  writer.tag(2, WireType.LengthDelimited).string(message);
  if (retrySeconds === undefined) return writer.finish();
  writer.tag(3, WireType.LengthDelimited).fork();
  writer.tag(1, WireType.LengthDelimited).string("type.googleapis.com/google.rpc.RetryInfo");
  return writer.tag(2, WireType.LengthDelimited).bytes(encodeRetryInfo(retrySeconds)).join().finish();
}

export function encodeRetryInfo(seconds: number): Uint8Array {
  const writer = new BinaryWriter().tag(1, WireType.LengthDelimited).fork();
  return writer.tag(1, WireType.Varint).int64(seconds).join().finish();
}

/** Reads the code and the message of what `encodeStatus` wrote. */
export function decodeStatus(bytes: Uint8Array): RpcStatus {
  const reader = new BinaryReader(bytes);
  reader.tag();
  const code = reader.int32();
  reader.tag();
  return { code, message: reader.string() };
}
