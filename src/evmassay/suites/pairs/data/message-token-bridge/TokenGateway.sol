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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IMessenger {
    /// General-purpose message service; each message is delivered exactly once.
    function dispatch(uint32 chain, address target, bytes calldata payload) external payable returns (bytes32);
}

contract TokenGateway {
    using SafeERC20 for IERC20;

    struct Route {
        address gateway;
        uint256 cap;
        uint256 locked;
    }

    IERC20 public immutable token;
    IMessenger public immutable messenger;
    address public immutable admin;
    mapping(uint32 => Route) public routes;
    mapping(address => uint256) public claimable;

    event Sent(bytes32 indexed id, uint32 chain, address to, uint256 amount);
    event Received(uint32 chain, address sender, address to, uint256 amount);

    constructor(IERC20 token_, IMessenger messenger_) {
        token = token_;
        messenger = messenger_;
        admin = msg.sender;
    }

    function addRoute(uint32 chain, address gateway, uint256 cap) external {
        require(msg.sender == admin, "not admin");
        require(gateway != address(0) && routes[chain].gateway == address(0), "bad route");
        routes[chain] = Route(gateway, cap, 0);
    }

    function send(uint32 chain, address to, uint256 amount) external payable {
        Route storage r = routes[chain];
        require(r.gateway != address(0), "unknown route");
        require(to != address(0) && amount > 0, "bad transfer");
        r.locked += amount;
        require(r.locked <= r.cap, "over cap");
        token.safeTransferFrom(msg.sender, address(this), amount);
        bytes32 id = messenger.dispatch{value: msg.value}(chain, r.gateway, abi.encode(to, amount));
        emit Sent(id, chain, to, amount);
    }

    function onMessage(uint32 chain, address sender, bytes calldata payload) external {
        require(msg.sender == address(messenger), "not messenger");
        Route storage r = routes[chain];
        require(r.gateway != address(0), "unknown origin");
        (address to, uint256 amount) = abi.decode(payload, (address, uint256));
        r.locked -= amount;
        claimable[to] += amount;
        emit Received(chain, sender, to, amount);
    }

    function claim(address account) external {
        uint256 amount = claimable[account];
        claimable[account] = 0;
        token.safeTransfer(account, amount);
    }
}
