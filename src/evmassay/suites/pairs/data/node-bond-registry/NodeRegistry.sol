// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract NodeRegistry is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Node {
        address operator;
        uint256 bond;
        uint256 exitAt;
        bytes32 endpoint;
    }

    uint256 public constant MIN_BOND = 10_000e18;
    uint256 public constant EXIT_DELAY = 14 days;
    IERC20 public immutable token;
    address public immutable arbiter;
    address public immutable insuranceFund;

    Node[] public nodes;
    mapping(address => uint256) public positionOf; // index + 1

    event Registered(address indexed operator, uint256 bond);
    event Slashed(address indexed operator, uint256 amount);

    constructor(IERC20 token_, address arbiter_, address insuranceFund_) {
        token = token_;
        arbiter = arbiter_;
        insuranceFund = insuranceFund_;
    }

    function register(uint256 bond, bytes32 endpoint) external nonReentrant {
        require(positionOf[msg.sender] == 0, "registered");
        require(bond >= MIN_BOND, "bond");
        nodes.push(Node(msg.sender, bond, 0, endpoint));
        positionOf[msg.sender] = nodes.length;
        token.safeTransferFrom(msg.sender, address(this), bond);
        emit Registered(msg.sender, bond);
    }

    function topUp(uint256 amount) external nonReentrant {
        Node storage n = _node(msg.sender);
        require(n.exitAt == 0, "exiting");
        n.bond += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function beginExit() external {
        Node storage n = _node(msg.sender);
        require(n.exitAt == 0, "exiting");
        n.exitAt = block.timestamp + EXIT_DELAY;
    }

    function withdraw() external nonReentrant {
        Node storage n = _node(msg.sender);
        require(n.exitAt != 0 && block.timestamp >= n.exitAt, "bonded");
        uint256 bond = n.bond;
        _remove(msg.sender);
        if (bond > 0) token.safeTransfer(msg.sender, bond);
    }

    function slash(address operator, uint256 bps) external nonReentrant {
        require(msg.sender == arbiter && bps <= 10_000, "denied");
        Node storage n = _node(operator);
        uint256 amount = (n.bond * bps) / 10_000;
        n.bond -= amount;
        token.safeTransfer(insuranceFund, amount);
        emit Slashed(operator, amount);
    }

    function isActive(address operator) external view returns (bool) {
        if (positionOf[operator] == 0) return false;
        Node storage n = _node(operator);
        return n.exitAt == 0 && n.bond >= MIN_BOND;
    }

    function _node(address operator) internal view returns (Node storage) {
        require(positionOf[operator] != 0, "unknown");
        return nodes[positionOf[operator] - 1];
    }

    function _remove(address operator) internal {
        uint256 position = positionOf[operator];
        if (position != nodes.length) {
            nodes[position - 1] = nodes[nodes.length - 1];
        }
        nodes.pop();
        delete positionOf[operator];
    }
}
