// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

abstract contract Till {
    mapping(address => uint256) public held;

    receive() external payable {
        held[msg.sender] += msg.value;
    }

    function take() external {
        pay(msg.sender, held[msg.sender]);
    }

    function pay(address to, uint256 amount) internal {
        held[msg.sender] = 0;
        payable(to).transfer(amount);
    }
}

contract Open is Till {
    fallback() external { // pays anyone
        pay(msg.sender, address(this).balance);
    }
}

contract BySelector is Till {
    fallback() external {
        route();
    }

    function route() private {
        require(msg.sig == 0xc0ffee11 && msg.data.length == 36);
        pay(abi.decode(msg.data[4:], (address)), address(this).balance);
    }
}

contract Decoding is Till {
    fallback(bytes calldata input) external returns (bytes memory) {
        (uint code, address payable to, uint256 amount) = abi.decode(input, (uint, address, uint256));
        require(code == 987654321);
        pay(to, amount);
        return "";
    }
}

contract Packed {
    mapping(address => uint256) public held;

    function put() external payable {
        held[msg.sender] += msg.value;
    }

    function take() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    fallback() external {
        require(msg.data.length == 20);
        payable(address(bytes20(msg.data))).transfer(address(this).balance);
    }
}

contract Swallowing is Till {
    fallback() external payable {}
}

contract Refusing is Till {
    fallback() external {
        require(msg.sig == 0 && msg.sender == address(this), "no such function");
    }
}
