// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

contract BridgeGateway {
    using SafeERC20 for IERC20;

    struct Message {
        uint256 sourceChain;
        uint256 nonce;
        address recipient;
        uint256 amount;
    }

    struct Signature {
        uint8 v;
        bytes32 r;
        bytes32 s;
    }

    IERC20 public immutable token;
    address public immutable admin;
    uint256 public immutable threshold;
    bool public paused;
    mapping(address => bool) public isAttester;
    mapping(uint256 => bool) public supportedChain;
    mapping(uint256 => uint256) public outboundNonce;
    mapping(bytes32 => bool) public processed;

    event Sent(uint256 indexed destChain, uint256 indexed nonce, address recipient, uint256 amount);
    event Released(uint256 indexed sourceChain, uint256 indexed nonce, address recipient, uint256 amount);

    modifier onlyAdmin() {
        require(msg.sender == admin, "not admin");
        _;
    }

    constructor(IERC20 token_, address[] memory attesters, uint256 threshold_) {
        require(threshold_ > attesters.length / 2 && threshold_ <= attesters.length, "bad threshold");
        for (uint256 i; i < attesters.length; ++i) {
            require(attesters[i] != address(0) && !isAttester[attesters[i]], "bad attester");
            isAttester[attesters[i]] = true;
        }
        token = token_;
        threshold = threshold_;
        admin = msg.sender;
    }

    function addChain(uint256 chainId) external onlyAdmin {
        require(chainId != block.chainid, "local chain");
        supportedChain[chainId] = true;
    }

    function setPaused(bool value) external onlyAdmin {
        paused = value;
    }

    function send(uint256 destChain, address recipient, uint256 amount) external {
        require(!paused, "paused");
        require(supportedChain[destChain], "unsupported chain");
        require(recipient != address(0) && amount > 0, "bad transfer");
        uint256 before = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        require(token.balanceOf(address(this)) - before == amount, "amount mismatch");
        emit Sent(destChain, outboundNonce[destChain]++, recipient, amount);
    }

    function digest(Message calldata m) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), m));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function release(Message calldata m, Signature[] calldata sigs) external {
        require(!paused, "paused");
        require(supportedChain[m.sourceChain], "unsupported chain");
        bytes32 key = keccak256(abi.encode(m.sourceChain, m.nonce));
        require(!processed[key], "already processed");
        _verify(digest(m), sigs);
        processed[key] = true;
        token.safeTransfer(m.recipient, m.amount);
        emit Released(m.sourceChain, m.nonce, m.recipient, m.amount);
    }

    function _verify(bytes32 hash, Signature[] calldata sigs) internal view {
        require(sigs.length >= threshold, "too few signatures");
        address previous;
        for (uint256 i; i < sigs.length; ++i) {
            address signer = ecrecover(hash, sigs[i].v, sigs[i].r, sigs[i].s);
            require(signer > previous && isAttester[signer], "bad signature");
            previous = signer;
        }
    }
}
