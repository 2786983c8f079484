// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IMessageReceiver {
    function onMessage(uint256 sourceChain, address sender, bytes calldata data) external;
}

contract BridgeVault {
    using SafeToken for IERC20;

    IERC20 public immutable token;
    address public immutable bridge;

    constructor(IERC20 token_) {
        token = token_;
        bridge = msg.sender;
    }

    function release(address to, uint256 amount) external {
        require(msg.sender == bridge, "not bridge");
        token.push(to, amount);
    }
}

/// Validators attest every Sent event of the peer bridge.
contract MessageBridge {
    using SafeToken for IERC20;

    struct Message {
        uint256 nonce;
        address sender;
        address target;
        uint256 amount;
        bytes data;
    }

    IERC20 public immutable token;
    BridgeVault public immutable vault;
    uint256 public immutable peerChain;
    uint256 public immutable threshold;
    uint256 public nextNonce;
    mapping(address => bool) public isValidator;
    mapping(bytes32 => uint256) public attestations;
    mapping(bytes32 => mapping(address => bool)) public attested;
    mapping(uint256 => bool) public executed;

    event Sent(uint256 indexed nonce, address sender, address target, uint256 amount, bytes data);
    event Executed(uint256 indexed nonce);

    constructor(IERC20 token_, uint256 peerChain_, address[] memory validators) {
        require(validators.length >= 3, "too few");
        token = token_;
        peerChain = peerChain_;
        vault = new BridgeVault(token_);
        threshold = validators.length * 2 / 3 + 1;
        for (uint256 i; i < validators.length; i++) {
            require(validators[i] != address(0) && !isValidator[validators[i]], "bad validator");
            isValidator[validators[i]] = true;
        }
    }

    function sendTokens(address to, uint256 amount) external {
        require(to != address(0) && amount > 0, "bad transfer");
        token.pull(msg.sender, amount);
        token.push(address(vault), amount);
        emit Sent(nextNonce++, msg.sender, to, amount, "");
    }

    function sendMessage(address target, bytes calldata data) external {
        require(data.length > 0 && data.length <= 4096, "bad data");
        emit Sent(nextNonce++, msg.sender, target, 0, data);
    }

    function attest(bytes32 id) external {
        require(isValidator[msg.sender] && !attested[id][msg.sender], "not allowed");
        attested[id][msg.sender] = true;
        attestations[id]++;
    }

    function messageId(Message calldata m) public view returns (bytes32) {
        return keccak256(abi.encode(peerChain, block.chainid, address(this), m));
    }

    function execute(Message calldata m) external {
        require(attestations[messageId(m)] >= threshold, "not attested");
        require(!executed[m.nonce], "executed");
        executed[m.nonce] = true;
        if (m.amount > 0) {
            vault.release(m.target, m.amount);
        } else {
            require(m.target != address(this), "bad target");
            (bool ok,) = m.target.call(m.data);
            require(ok, "call failed");
        }
        emit Executed(m.nonce);
    }
}
