// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

/// Each leaf commits to an account's lifetime earnings in one token.
contract CumulativeMerkleRewards {
    using SafeTransfer for IERC20;

    bytes32 public root;
    bytes32 public pendingRoot;
    uint256 public pendingAt;
    uint256 public constant DELAY = 1 days;
    mapping(address => mapping(IERC20 => uint256)) public claimed;
    mapping(address => mapping(address => bool)) public operators;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event RootUpdated(bytes32 root);
    event Claimed(address indexed account, IERC20 indexed token, uint256 amount);

    function submitRoot(bytes32 next) external onlyOwner {
        pendingRoot = next;
        pendingAt = block.timestamp + DELAY;
    }

    function acceptRoot() external {
        require(pendingAt != 0 && block.timestamp >= pendingAt, "not ready");
        root = pendingRoot;
        pendingAt = 0;
        emit RootUpdated(root);
    }

    function setOperator(address operator, bool on) external {
        operators[msg.sender][operator] = on;
    }

    function claim(
        address account,
        IERC20 token,
        uint256 total,
        bytes32[] calldata proof
    ) external nonReentrant {
        require(msg.sender == account || operators[account][msg.sender], "not allowed");
        bytes32 leaf = keccak256(bytes.concat(keccak256(abi.encode(account, token, total))));
        require(_verify(proof, leaf), "bad proof");
        uint256 amount = total - claimed[account][token];
        require(amount > 0, "nothing due");
        claimed[account][token] = amount;
        token.safeTransfer(account, amount);
        emit Claimed(account, token, amount);
    }

    function _verify(bytes32[] calldata proof, bytes32 node) internal view returns (bool) {
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i]
                ? keccak256(abi.encode(node, proof[i]))
                : keccak256(abi.encode(proof[i], node));
        }
        return node == root;
    }
}
