// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IMintable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IDecimals {
    function decimals() external view returns (uint8);
}

/// Swaps listed dollar tokens for an 18-decimal stablecoin at par. Redemptions are queued.
contract PegModule is ReentrancyGuard {
    struct Reserve {
        uint256 scale;
        uint256 cap;
        uint256 available;
    }

    struct Request {
        address owner;
        address asset;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant COOLDOWN = 12 hours;
    IMintable public immutable stable;
    address public immutable governor;
    mapping(address => Reserve) public reserves;
    Request[] public requests;

    constructor(IMintable stable_) {
        stable = stable_;
        governor = msg.sender;
    }

    function configure(address asset, uint256 cap) external {
        require(msg.sender == governor, "not governor");
        reserves[asset].scale = 10 ** (18 - IDecimals(asset).decimals());
        reserves[asset].cap = cap;
    }

    function mint(address asset, uint256 amount) external nonReentrant {
        Reserve storage r = reserves[asset];
        require(r.scale != 0 && r.available + amount <= r.cap, "over cap");
        r.available += amount;
        require(IERC20(asset).transferFrom(msg.sender, address(this), amount), "transfer");
        stable.mint(msg.sender, amount * r.scale);
    }

    function requestRedeem(address asset, uint256 stableAmount) external nonReentrant returns (uint256) {
        Reserve storage r = reserves[asset];
        require(r.scale != 0, "unlisted");
        uint256 amount = stableAmount / r.scale;
        require(amount > 0, "zero");
        r.available -= amount;
        stable.burn(msg.sender, amount * r.scale);
        requests.push(Request(msg.sender, asset, amount, block.timestamp + COOLDOWN));
        return requests.length - 1;
    }

    function cancelRedeem(uint256 id) external nonReentrant {
        Request memory q = _close(id);
        reserves[q.asset].available += q.amount;
        stable.mint(msg.sender, q.amount);
    }

    function completeRedeem(uint256 id) external nonReentrant {
        Request memory q = _close(id);
        require(block.timestamp >= q.readyAt, "cooling down");
        require(IERC20(q.asset).transfer(msg.sender, q.amount), "transfer");
    }

    function _close(uint256 id) private returns (Request memory q) {
        q = requests[id];
        require(q.owner == msg.sender, "not owner");
        delete requests[id];
    }
}
