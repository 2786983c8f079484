// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IStablecoin {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
    function decimals() external view returns (uint8);
}

contract VaultEngine {
    struct Vault { uint256 collateral; uint256 debt; }

    uint256 public constant OPEN_RATIO = 170;
    uint256 public constant LIQUIDATION_RATIO = 150;
    uint256 public constant SEIZE_RATIO = 105;
    uint256 public constant MIN_DEBT = 2000e18;
    IStablecoin public immutable stable;
    IAggregator public immutable feed;
    mapping(address => Vault) public vaults;

    event Liquidated(address indexed owner, address indexed keeper, uint256 debt, uint256 seized);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IStablecoin stable_, IAggregator feed_) {
        require(feed_.decimals() == 8, "bad feed");
        stable = stable_;
        feed = feed_;
    }

    function deposit() external payable nonReentrant {
        vaults[msg.sender].collateral += msg.value;
    }

    function withdraw(uint256 amount) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        v.collateral -= amount;
        require(_meets(v, OPEN_RATIO), "ratio too low");
        _send(msg.sender, amount);
    }

    function draw(uint256 amount) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        v.debt += amount;
        require(v.debt >= MIN_DEBT, "debt too small");
        require(_meets(v, OPEN_RATIO), "ratio too low");
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        v.debt -= amount;
        require(v.debt == 0 || v.debt >= MIN_DEBT, "debt too small");
        stable.burn(msg.sender, amount);
    }

    function liquidate(address owner, uint256 minSeized) external nonReentrant {
        Vault memory v = vaults[owner];
        require(!_meets(v, LIQUIDATION_RATIO), "healthy");
        uint256 seized = v.debt * SEIZE_RATIO * 1e8 / (100 * price());
        if (seized > v.collateral) seized = v.collateral;
        require(seized >= minSeized, "slippage");
        delete vaults[owner];
        stable.burn(msg.sender, v.debt);
        if (v.collateral > seized) vaults[owner].collateral = v.collateral - seized;
        _send(msg.sender, seized);
        emit Liquidated(owner, msg.sender, v.debt, seized);
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 65 minutes, "bad price");
        return uint256(answer);
    }

    function _meets(Vault memory v, uint256 ratio) internal view returns (bool) {
        return v.debt == 0 || v.collateral * price() * 100 >= v.debt * ratio * 1e8;
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
