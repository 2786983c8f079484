// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

/// The launchpad is the only minter of the sale token, which has no supply before launch.
contract TokenLaunchpad {
    using SafeTransfer for IERC20;

    IERC20 public immutable token;
    IERC20 public immutable weth;
    IFactory public immutable factory;
    uint256 public immutable cap;
    uint256 public immutable deadline;
    uint256 public constant RATE = 10000;
    uint256 public raised;
    address public pair;
    mapping(address => uint256) public contributed;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Launched(address pair, uint256 raised);

    constructor(IERC20 t, IERC20 w, IFactory f, uint256 c) {
        token = t;
        weth = w;
        factory = f;
        cap = c;
        deadline = block.timestamp + 14 days;
    }

    function contribute(uint256 amount) external nonReentrant {
        require(block.timestamp < deadline && raised < cap, "closed");
        if (amount > cap - raised) amount = cap - raised;
        raised += amount;
        contributed[msg.sender] += amount;
        weth.safeTransferFrom(msg.sender, address(this), amount);
    }

    function finalize() external nonReentrant {
        require(raised == cap && pair == address(0), "not ready");
        pair = factory.createPair(address(token), address(weth));
        token.mint(pair, raised * RATE);
        weth.safeTransfer(pair, raised);
        IPair(pair).mint(address(0xdead));
        emit Launched(pair, raised);
    }

    function claim() external nonReentrant {
        require(pair != address(0), "not launched");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        token.mint(msg.sender, amount * RATE);
    }

    function refund() external nonReentrant {
        require(block.timestamp >= deadline && raised < cap, "no refund");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        weth.safeTransfer(msg.sender, amount);
    }
}
