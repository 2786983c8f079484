// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

/// @notice An m-of-n wallet whose transactions anyone may relay for a fee.
contract TeamWallet {
    struct Operation {
        address to;
        uint256 value;
        bytes data;
        uint256 callGas;
        address feeToken;
        uint256 fee;
        uint256 deadline;
    }

    bytes32 private constant DOMAIN_TYPEHASH = keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)");
    bytes32 private constant OPERATION_TYPEHASH = keccak256(
        "Operation(address to,uint256 value,bytes data,uint256 callGas,uint256 fee,uint256 deadline,uint256 nonce)"
    );
    uint256 private constant HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    mapping(address => bool) public isOwner;
    uint256 public ownerCount;
    uint256 public threshold;
    uint256 public nonce;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(address[] memory owners, uint256 threshold_) {
        for (uint256 i; i < owners.length; ++i) _setOwner(owners[i], true);
        _setThreshold(threshold_);
    }

    receive() external payable {}

    function execute(Operation calldata op, bytes[] calldata signatures) external nonReentrant {
        require(block.timestamp <= op.deadline, "expired");
        _verify(digest(op, nonce++), signatures);
        bytes memory data = op.data;
        require(gasleft() >= op.callGas * 64 / 63 + 50_000, "gas");
        (bool ok,) = op.to.call{value: op.value, gas: op.callGas}(data);
        require(ok, "call failed");
        if (op.fee != 0) _payRelayer(op.feeToken, op.fee);
    }

    function configure(address owner, bool enabled, uint256 threshold_) external {
        require(msg.sender == address(this), "only self");
        if (isOwner[owner] != enabled) _setOwner(owner, enabled);
        _setThreshold(threshold_);
    }

    function digest(Operation memory op, uint256 n) public view returns (bytes32) {
        bytes32 body = keccak256(
            abi.encode(OPERATION_TYPEHASH, op.to, op.value, keccak256(op.data), op.callGas, op.fee, op.deadline, n)
        );
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPEHASH, keccak256("TeamWallet"), block.chainid, address(this)));
        return keccak256(abi.encodePacked(hex"1901", domain, body));
    }

    function _verify(bytes32 hash, bytes[] calldata signatures) private view {
        require(signatures.length >= threshold, "too few signatures");
        address last;
        for (uint256 i; i < signatures.length; ++i) {
            (uint8 v, bytes32 r, bytes32 s) = abi.decode(signatures[i], (uint8, bytes32, bytes32));
            require(uint256(s) <= HALF_ORDER, "high s");
            address signer = ecrecover(hash, v, r, s);
            require(signer > last && isOwner[signer], "bad signer");
            last = signer;
        }
    }

    function _payRelayer(address token, uint256 fee) private {
        if (token == address(0)) {
            (bool sent,) = msg.sender.call{value: fee}("");
            require(sent, "fee");
        } else {
            (bool ok, bytes memory ret) = token.call(abi.encodeCall(IERC20.transfer, (msg.sender, fee)));
            require(ok && (ret.length == 0 ? token.code.length != 0 : abi.decode(ret, (bool))), "fee");
        }
    }

    function _setOwner(address owner, bool enabled) private {
        require(owner != address(0) && isOwner[owner] != enabled, "owner");
        isOwner[owner] = enabled;
        ownerCount = enabled ? ownerCount + 1 : ownerCount - 1;
    }

    function _setThreshold(uint256 value) private {
        require(value != 0 && value <= ownerCount, "threshold");
        threshold = value;
    }
}
