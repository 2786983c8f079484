// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

interface IWETH {
    function deposit() external payable;
}

/// @notice Escrows cross-chain orders until the messenger reports either a fill or an expiry on the destination.
contract IntentEscrow {
    using SafeERC20 for IERC20;

    struct Route {
        uint256 destChain;
        bytes32 recipient;
        uint256 minReceived;
        uint256 fillDeadline;
    }

    struct Order {
        address depositor;
        uint256 amount;
    }

    IERC20 public immutable token;
    address public immutable messenger;
    uint256 public nextId = 1;
    mapping(uint256 => Order) public orders;

    event Opened(uint256 indexed id, address indexed depositor, uint256 amount, Route route);
    event Settled(uint256 indexed id, address indexed solver);
    event Refunded(uint256 indexed id);

    modifier onlyMessenger() {
        require(msg.sender == messenger, "not messenger");
        _;
    }

    constructor(IERC20 token_, address messenger_) {
        token = token_;
        messenger = messenger_;
    }

    function open(uint256 amount, Route calldata route) external returns (uint256) {
        return openFor(msg.sender, amount, route);
    }

    function openFor(address depositor, uint256 amount, Route calldata route) public returns (uint256 id) {
        require(depositor != address(0) && amount > 0, "bad order");
        require(route.fillDeadline > block.timestamp && route.fillDeadline <= block.timestamp + 1 days, "bad deadline");
        id = nextId++;
        orders[id] = Order(depositor, amount);
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Opened(id, depositor, amount, route);
    }

    function onFilled(uint256 id, address solver) external onlyMessenger {
        token.safeTransfer(solver, _close(id).amount);
        emit Settled(id, solver);
    }

    function onExpired(uint256 id) external onlyMessenger {
        Order memory o = _close(id);
        token.safeTransfer(o.depositor, o.amount);
        emit Refunded(id);
    }

    function _close(uint256 id) private returns (Order memory o) {
        o = orders[id];
        require(o.amount > 0, "unknown order");
        delete orders[id];
    }
}

/// @notice Entry point for native ETH, with an optional front-end fee.
contract EthGateway {
    using SafeERC20 for IERC20;

    uint256 public constant MAX_FEE_BPS = 100;

    IntentEscrow public immutable escrow;
    IERC20 public immutable weth;

    constructor(IntentEscrow escrow_) {
        escrow = escrow_;
        weth = escrow_.token();
    }

    function send(IntentEscrow.Route calldata route, address frontend, uint256 feeBps) external payable returns (uint256) {
        require(feeBps <= MAX_FEE_BPS && (feeBps == 0 || frontend != address(0)), "bad fee");
        IWETH(address(weth)).deposit{value: msg.value}();
        uint256 fee = msg.value * feeBps / 10_000;
        if (fee > 0) weth.safeTransfer(frontend, fee);
        uint256 amount = msg.value - fee;
        require(weth.approve(address(escrow), amount), "approve failed");
        return escrow.openFor(msg.sender, amount, route);
    }
}
